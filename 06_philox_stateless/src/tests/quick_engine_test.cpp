// The quick engine, and cuRAND's calls over it.
#include <random>

#include "gpurand/engine.hpp"
#include "quick_cases.hpp"
#include "testing/testing.hpp"

// After the port's header here, and before it in quick_kernel_test.cu.
#include <curand_kernel.h>

using namespace course;
using namespace gpurand;

namespace {

template <class Draw>
auto draws(std::size_t n, Draw draw) {
  std::vector<decltype(draw())> drawn(n);
  for (auto& value : drawn) value = draw();
  return drawn;
}

template <class Distribution>
auto draws(std::size_t n, quick_engine random, const Distribution& distribution) {
  return draws(n, [&] { return random.draw(distribution); });
}

}  // namespace

static_assert(std::is_trivial_v<quick_engine>,
              "it can live in shared memory, and be copied as bytes");
static_assert(sizeof(state) == 40 && sizeof(state) <= sizeof(curandState));

// The stream format. If one of these two fails, the code is wrong, and not these values.
TEST_CASE("a quick engine gives the values in the documentation") {
  // [pinned]
  quick_engine random(1, 2, 3);
  CHECK(random() == 0x283fbf27);
  CHECK(random.draw(normal<float>()) == -0.250249356f);
  CHECK(random.draw(uniform<float>()) == 0.997089982f);
  CHECK(random.draw(normal<double>()) == 0.69991287114785672);
  CHECK(random.draw(normal<float>(10, 2)) == 7.49517536f);  // the first pair's spare
  CHECK(random.draw(open_uniform<float>()) == 0.173334926f);
  CHECK(random.draw(normal<double>()) == 0.72869734828757882);  // the second pair's spare
  CHECK(random.draw(below(1000)) == 141);
  CHECK(random() == 0x3290ee02);
  // [/pinned]
}

TEST_CASE("mixed draws and the port's calls have their pinned digests") {
  Digest mixed, ported;
  for (std::uint64_t item = 0xffffff00; item < 0x100000100; ++item) {
    mixed.add(mixed_quick_draws(item));
    ported.add(ported_draws(item));
  }
  CHECK(mixed.hash == 0x8d7f92340be83249);
  CHECK(ported.hash == 0x8a4ba769cbc36691);
}

TEST_CASE("a quick engine's words are those of PractRand's sfc32 from the same state") {
  const auto words = draws(10'000, quick_engine(0x0123456789abcdef, 0xfedcba9876543210, ~0ull));
  CHECK_PASSES(equal_values<std::uint32_t>({words[0], words[1], words[2], words[9999]},
                                           {0x7e39bdf1, 0xd92ce699, 0x8b177ce7, 0xa896b3e4}));
}

TEST_CASE("each bit of the seed, the stream and the item gives other words") {
  std::vector<Sample> engines{draws(1000, quick_engine(0, 0, 0))};
  for (std::uint64_t bit = 1; bit != 0; bit *= 2) {
    for (const quick_engine random : {quick_engine(bit, 0, 0), {0, bit, 0}, {0, 0, bit}}) {
      engines.emplace_back(draws(1000, random));
    }
  }
  CHECK_PASSES(threads_uncorrelated(engines));
}

TEST_CASE("a quick engine starts from no block that a fill or an engine of its seed uses") {
  std::uint64_t item = 0, number = 0;
  const auto first_words = draws(20'000, [&] { return quick_engine(1, 2, item++)(); });
  const auto with_the_fills_key = draws(20'000, [&] {
    const block b = block_at(1, 2, number++);
    return b.x + b.y + b.w;
  });
  CHECK_PASSES(uncorrelated(first_words, with_the_fills_key));
}

TEST_CASE("a spare normal serves only the next normal of its own kind and type") {
  const auto w = draws(14, quick_engine(1, 2, 3));
  const block floats{w[0], w[1], 0, 0}, fast{w[2], w[3], 0, 0}, doubles{w[4], w[5], w[6], w[7]};
  quick_engine random(1, 2, 3);
  CHECK(random.draw(normal<float>(7, 0)) == 7);
  CHECK(random.draw(fast_normal()) == fast_normal()(fast, 0));
  CHECK(random.draw(normal<double>()) == normal<double>()(doubles, 0));
  CHECK(random.draw_block(normal<float>())[3] == normal<float>()({w[8], w[9], w[10], w[11]}, 3));
  CHECK(random.draw(normal<float>(0, 2)) == 2 * normal<float>()(floats, 1));
  CHECK(random() == w[12]);
  CHECK(random.draw(normal<double>()) == normal<double>()(doubles, 1));
  CHECK(random.draw(fast_normal()) == fast_normal()(fast, 1));
  CHECK(random() == w[13]);
}

TEST_CASE_TEMPLATE("a quick engine's uniforms are the fills' mapping of its words", T, float,
                   double) {
  for (const auto& flat : {uniform<T>(), uniform<T>(0, 2), uniform<T>(-1, 1), uniform<T>(1, 2)}) {
    quick_engine words(1, 2, 3);
    const auto expected =
        draws(1000, [&] { return flat({words(), sizeof(T) == 8 ? words() : 0, 0, 0}, 0); });
    CHECK_PASSES(equal_values(draws(1000, {1, 2, 3}, flat), expected));
  }
}

TEST_CASE("a quick engine's values follow their laws, and it drives <random>") {
  CHECK_PASSES(looks_uniform(draws(50'000, {1, 2, 3}, uniform<float>())));
  CHECK_PASSES(looks_normal(draws(50'000, {1, 2, 4}, normal<float>(1, 2)), 1, 2));
  CHECK_PASSES(looks_normal(draws(50'000, {1, 2, 5}, normal<double>(1, 2)), 1, 2));
  struct Particle {
    quick_engine random;
  } particle;
  particle.random = {1, 2, 6};
  std::normal_distribution<double> standard(1, 2);
  CHECK_PASSES(looks_normal(draws(50'000, [&] { return standard(particle.random); }), 1, 2));
}

TEST_CASE("curand_init takes the subsequence as the item and the offset as the stream") {
  state ported(9, 9, 9);
  curand_normal(&ported);  // leaves a spare, which curand_init must forget
  curand_init(1, 3, 2, &ported);
  CHECK_PASSES(equal_values(draws(9, [&] { return curand_normal(&ported); }),
                            draws(9, {1, 2, 3}, normal<float>())));
}

TEST_CASE("the port's calls keep their meaning, beside cuRAND's own") {
  const auto check_laws = [](auto s) {
    curand_init(1, 2, 0, &s);
    const auto floats = draws(20'000, [&] { return curand_uniform(&s); });
    CHECK_PASSES(in_range(floats, above_zero_to_one));
    CHECK_PASSES(looks_uniform(floats));
    CHECK_PASSES(looks_uniform(draws(20'000, [&] { return curand(&s) * 0x1p-32; })));
    CHECK_PASSES(looks_uniform(draws(20'000, [&] { return curand_uniform_double(&s); })));
    CHECK_PASSES(looks_normal(draws(20'000, [&] { return curand_normal(&s); })));
    CHECK_PASSES(looks_normal(draws(20'000, [&] { return curand_normal_double(&s); })));
  };
  check_laws(state());
  check_laws(curandState());
}

TEST_CASE("a vector of the port holds what as many single calls give") {
  state vectors(1, 2, 3), singles = vectors;
  const auto check_two = [&](auto v, auto single) {
    CHECK_PASSES(equal_values({v.x, v.y}, draws(2, [&] { return single(&singles); })));
  };
  const auto check_four = [&](auto v, auto single) {
    CHECK_PASSES(equal_values({v.x, v.y, v.z, v.w}, draws(4, [&] { return single(&singles); })));
  };
  check_four(curand4(&vectors), gpurand::curand);
  check_four(curand_uniform4(&vectors), gpurand::curand_uniform);
  check_two(curand_uniform2_double(&vectors), gpurand::curand_uniform_double);
  check_four(curand_uniform4_double(&vectors), gpurand::curand_uniform_double);
  check_two(curand_normal2(&vectors), gpurand::curand_normal);
  check_four(curand_normal4(&vectors), gpurand::curand_normal);
  check_two(curand_normal2_double(&vectors), gpurand::curand_normal_double);
  check_four(curand_normal4_double(&vectors), gpurand::curand_normal_double);
}
