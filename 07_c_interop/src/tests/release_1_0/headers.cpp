// Every function, class and member of release 1.0's gpurand::philox.
#include <gpurand/distributions.hpp>
#include <gpurand/engine.hpp>
#include <gpurand/error.hpp>
#include <gpurand/generator.hpp>
#include <gpurand/philox.hpp>
#include <random>
#include <string>
#include <type_traits>

#include "expect.h"

using namespace gpurand;

namespace {

constexpr position at{1, 2, 0};

// Random123's known answer.
constexpr block zero = philox4x32(block{0, 0, 0, 0}, key{0, 0});
static_assert(zero.x == 0x6627e8d5 && zero.y == 0xe169c58d && zero.z == 0xbc57ac4c &&
              zero.w == 0x9b00dbd8);
static_assert(philox4x32<10>({}, {}).word(1) == zero.y && philox4x32<7>({}, {}).x != zero.x);
static_assert(key{3, 4}.low == 3 && key{3, 4}.high == 4);
static_assert(block_at(at.seed, at.stream, at.index).word64(1) == 0x0a0afddd3f071736);
static_assert(value_at(at, bits32()) == 0xe73404cf && value_at(at, bits64()) == 0x8cedc5d3e73404cf);
static_assert(value_at(at, below(1000)) == 550 && below(0).check() == errc::bad_bound);
static_assert(bits32().check() == errc::ok && bits64().check() == errc::ok);

static_assert(std::is_same_v<bernoulli::value_type, std::uint8_t>);
static_assert(std::is_same_v<bits64::value_type, std::uint64_t>);
static_assert(std::is_same_v<decltype(uniform())::value_type, float>);
static_assert(std::is_same_v<decltype(normal(0.0, 1.0))::value_type, double>);
static_assert(std::is_same_v<engine::result_type, std::uint32_t>);
static_assert(!std::is_constructible_v<engine, int, int, std::uint64_t>);
static_assert(engine::min() == 0 && engine::max() == 0xffffffff);
static_assert(thrust_engine::min == 0 && thrust_engine::max == 0xffffffff);
static_assert(generator::owners == 1 << 20 && generator::streams_per_owner == 1ULL << 44);
static_assert(sizeof(generator) == 16 && sizeof(position) == 24);
static_assert(describe(errc::ok) != nullptr);

void distributions() {
  EXPECT(value_at(at, uniform<float>()) == 0.903137445f);
  EXPECT(value_at(at, uniform<double>(0, 1)) == 0.55050312446037708);
  EXPECT(value_at({1, 2, 3}, normal<float>()) == -1.61372042f);
  EXPECT(value_at({1, 2, 1}, normal<double>(0, 1)) == 0.60554495234971695);
  EXPECT(value_at(at, fast_normal(0, 1)) == -0.195270866f);
  EXPECT(value_at(at, bernoulli(0.5)) == 0 && value_at({1, 2, 2}, bernoulli(0.5)) == 1);
  EXPECT(uniform<float>(2, 2).check() == errc::bad_interval);
  EXPECT(normal<float>(0, -1).check() == errc::bad_normal && fast_normal().check() == errc::ok);
  EXPECT(bernoulli(1.5).check() == errc::bad_probability);
}

// The numbers that release 1.0 gave, folded into one.
void engines() {
  engine e(1, 2, 3U);
  double sum = e();
  e.discard(5);
  const auto add = [&](auto value) { sum = sum / 2 + static_cast<double>(value); };
  add(e.draw(bits32()));
  add(e.draw(bits64()) >> 32);
  add(e.draw(below(1000)));
  add(e.draw(bernoulli(0.5)));
  add(e.draw(uniform<float>()));
  add(e.draw(uniform<double>()));
  add(e.draw(normal<float>()));
  add(e.draw(normal<double>()));
  const values<normal<float>> four = e.draw_block(normal<float>());
  add(four[3] + four.lane[0]);
  add(e.draw_block(uniform<double>())[1]);
  EXPECT(sum == 0x1.37092990cde09p+24);
  EXPECT(thrust_engine(1, 2, 3U)() == engine(1, 2, 3U)());
  EXPECT(std::uniform_int_distribution<int>(1, 6)(e) <= 6);
}

void generators() {
  generator g{7};
  EXPECT(g.next(5).stream == 0 && g.next().stream == 5 && g.seed == 7 && g.next_stream == 6);
  EXPECT(generator::for_owner(7, 3).next().stream == 3ULL << 44);
  errc thrown = errc::ok;
  try {
    g.next(0);
  } catch (const error& failure) {
    thrown = failure.code();
  }
  EXPECT(thrown == errc::out_of_streams);
}

void errors() {
  int number = 0;
  for (const errc code :
       {errc::ok, errc::null_pointer, errc::misaligned_pointer, errc::overlapping_arrays,
        errc::bad_interval, errc::bad_normal, errc::bad_probability, errc::bad_bound,
        errc::index_overflow, errc::bad_owner, errc::out_of_streams, errc::bad_target, errc::no_gpu,
        errc::host_memory, errc::cuda_failure, errc::other_gpu, errc::out_of_memory}) {
    EXPECT(static_cast<int>(code) == number++);
    EXPECT(error(code).what() == std::string(describe(code)));
    EXPECT(error(code, "detail").code() == code);
  }
  static_assert(std::is_base_of_v<std::runtime_error, error>);
}

}  // namespace

int main() try {
  distributions();
  engines();
  generators();
  errors();
  puts("as in release 1.0");
} catch (const std::exception& failure) {
  puts(failure.what());
  return 1;
}
