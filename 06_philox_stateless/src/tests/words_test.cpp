// The block function, the engine and the generator.
#include <curand_kernel.h>
#include <thrust/random/normal_distribution.h>
#include <thrust/random/uniform_real_distribution.h>

#include <random>

#include "cases.hpp"
#include "gpurand/engine.hpp"
#include "gpurand/generator.hpp"
#include "testing/testing.hpp"

using namespace course;
using namespace gpurand;
using Words = std::vector<std::uint32_t>;

namespace {

Words words_of(block b) { return {b.x, b.y, b.z, b.w}; }

template <class Draw>
auto draws(std::size_t n, Draw draw) {
  std::vector<decltype(draw())> drawn(n);
  for (auto& value : drawn) value = draw();
  return drawn;
}

}  // namespace

static_assert(philox4x32({0, 0, 0, 0}, {0, 0}).x == 0x6627e8d5, "it runs at compile time");
static_assert(philox4x32<10>({}, {}).x == 0x6627e8d5 && philox4x32<7>({}, {}).x != 0x6627e8d5);
static_assert(std::is_constructible_v<engine, int, int, std::uint32_t> &&
              std::is_constructible_v<engine, int, int, int>);
static_assert(!std::is_constructible_v<engine, int, int, std::size_t> &&
              !std::is_constructible_v<thrust_engine, int, int, std::int64_t>);

TEST_CASE("the block function gives Random123's known answers") {
  CHECK_PASSES(equal_values(words_of(philox4x32({0, 0, 0, 0}, {0, 0})),
                            {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  CHECK_PASSES(equal_values(words_of(philox4x32({~0u, ~0u, ~0u, ~0u}, {~0u, ~0u})),
                            {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  CHECK_PASSES(equal_values(words_of(philox4x32({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
                                                {0xa4093822, 0x299f31d0})),
                            {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST_CASE("stream 0 is the C++ standard's philox4x32") {
  CHECK(value_at({20111115, 0, 9999}, bits32()) == 1955073260);
}

TEST_CASE("words equal cuRAND's at random positions and across every 32-bit carry") {
  std::mt19937_64 random(1);
  const auto near_carry = [&](int bits) { return (random() << bits) - random() % 9; };
  for (int trial = 0; trial < 3000; ++trial) {
    const bool edgy = trial % 2 == 0;  // an index carries at 2^32, and its block's number at 2^34
    const position at{edgy ? near_carry(32) : random(), edgy ? near_carry(32) : random(),
                      edgy ? near_carry(trial % 4 == 0 ? 32 : 34) : random()};
    curandStatePhilox4_32_10_t state;
    curand_init(at.seed, at.stream, at.index, &state);
    CHECK_PASSES(
        equal_values(values_at(at, bits32(), 16), draws(16, [&] { return curand(&state); })));
  }
}

TEST_CASE("an engine's counter is (item, 2^31 + block, stream)") {
  engine random(0x0000000200000001, 0x0000000400000003, 5);
  for (std::uint32_t number = 0; number < 3; ++number) {
    CHECK_PASSES(equal_values(draws(4, std::ref(random)),
                              words_of(philox4x32({5, 0x80000000 + number, 3, 4}, {1, 2}))));
  }
}

TEST_CASE("discard equals drawing, and an engine repeats after 2^33 words and no sooner") {
  const Words all = draws(40, engine(1, 2, 3));
  for (unsigned drawn = 0; drawn < 9; ++drawn) {
    for (unsigned skipped = 0; skipped < 9; ++skipped) {
      engine random(1, 2, 3);
      draws(drawn, std::ref(random));
      random.discard(skipped);
      CHECK(random() == all[drawn + skipped]);
    }
  }
  engine random(1, 2, 3);
  random.discard(std::uint64_t{1} << 32);
  CHECK_PASSES(no_overlap(draws(40, random), all));
  random.discard((std::uint64_t{1} << 32) - 1);
  random();
  CHECK_PASSES(equal_values(draws(40, random), all));
}

TEST_CASE("draw takes the words that a value needs, and draw_block takes four") {
  const Words w = draws(16, engine(1, 2, 3));
  engine random(1, 2, 3);
  CHECK(random.draw(uniform<float>()) == uniform<float>()({w[0], 0, 0, 0}, 0));
  CHECK(random.draw(normal<float>()) == normal<float>()({w[1], w[2], 0, 0}, 0));
  CHECK(random.draw(below(1000)) == below(1000)({w[3], w[4], 0, 0}, 0));
  CHECK(random.draw(normal<double>()) == normal<double>()({w[5], w[6], w[7], w[8]}, 0));
  CHECK(random.draw_block(normal<float>())[3] == normal<float>()({w[9], w[10], w[11], w[12]}, 3));
  CHECK(random() == w[13]);
}

TEST_CASE("an engine's draws, folded into one number, give the pinned sum") {
  engine random(1, 2, 3);
  double sum = random();
  random.discard(5);
  const auto add = [&](auto value) { sum = sum / 2 + static_cast<double>(value); };
  add(random.draw(bits32()));
  add(random.draw(bits64()) >> 32);
  add(random.draw(below(1000)));
  add(random.draw(bernoulli(0.5)));
  add(random.draw(uniform<float>()));
  add(random.draw(uniform<double>()));
  add(random.draw(normal<float>()));
  add(random.draw(normal<double>()));
  const values<normal<float>> four = random.draw_block(normal<float>());
  add(four[3] + four.lane[0]);
  add(random.draw_block(uniform<double>())[1]);
  CHECK(sum == 0x1.37092990cde09p+24);
  CHECK(thrust_engine(1, 2, 3)() == engine(1, 2, 3)());
}

TEST_CASE("engines of neighbouring items are independent of each other and of a bulk fill") {
  std::vector<Sample> items(64);
  for (std::uint32_t item = 0; item < 64; ++item) items[item] = draws(2000, engine(1, 2, item));
  CHECK_PASSES(threads_uncorrelated(items));
  CHECK_PASSES(no_overlap(items[0], items[1]));
  CHECK_PASSES(no_overlap(items[0], values_at({1, 2, 0}, bits32(), 10'000)));
}

TEST_CASE("the engine drives the distributions of the standard library and of Thrust") {
  engine plain(1, 2, 3);
  std::normal_distribution<double> standard(1, 2);
  CHECK_PASSES(looks_normal(draws(20'000, [&] { return standard(plain); }), 1, 2));
  thrust_engine adapted(1, 2, 3);
  thrust::uniform_real_distribution<double> flat;
  thrust::normal_distribution<double> bell(1, 2);
  CHECK_PASSES(looks_uniform(draws(20'000, [&] { return flat(adapted); })));
  CHECK_PASSES(looks_normal(draws(20'000, [&] { return bell(adapted); }), 1, 2));
}

TEST_CASE("a generator hands out each of its owner's streams once, but never the last") {
  generator third = generator::for_owner(9, 3);
  const position at = third.next();
  CHECK_PASSES(
      equal_values<std::uint64_t>({at.seed, at.stream, at.index}, {9, std::uint64_t{3} << 44, 0}));
  CHECK(third.next(generator::streams_per_owner - 3).stream == at.stream + 1);
  CHECK_THROWS_AS(third.next(2), error);
  CHECK_THROWS_WITH_AS(third.next(0), describe(errc::out_of_streams), error);
  CHECK(third.next().stream == (std::uint64_t{4} << 44) - 2);
  CHECK_THROWS_AS(third.next(), error);
  CHECK(third.next_stream == (std::uint64_t{4} << 44) - 1);
  CHECK(generator::for_owner(9, generator::owners - 1).next_stream == 0xfffff00000000000);
  CHECK_THROWS_AS(generator::for_owner(9, generator::owners), error);
}

TEST_CASE("normals and a mask need a stream each") {
  constexpr std::size_t n = 100'000;
  const auto normals_under_mask = [](position normals_at, position mask_at) {
    const auto normals = values_at(normals_at, normal<float>(), n);
    const auto mask = values_at(mask_at, bernoulli(0.5), n);
    Sample kept;
    for (std::size_t i = 0; i < n; i += 2) {
      if (mask[i]) kept.push_back(normals[i]);
    }
    return kept;
  };
  generator streams{1};
  const position first = streams.next(), second = streams.next();
  CHECK_PASSES(looks_normal(normals_under_mask(first, second)));
  CHECK_REJECTS(looks_normal(normals_under_mask(first, first)));
}

TEST_CASE("two layers' masks agree on about half") {
  generator streams{1};
  const auto a = values_at(streams.next(), bernoulli(0.5), 100'000);
  const auto b = values_at(streams.next(), bernoulli(0.5), 100'000);
  std::uint64_t agree = 0;
  for (std::size_t i = 0; i < a.size(); ++i) agree += a[i] == b[i];
  CHECK_PASSES(share_matches(agree, a.size(), 0.5));
}
