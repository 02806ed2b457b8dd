#include "own_tests.hpp"

using namespace course;
using namespace gpurand;
using gpurand::detail::narrow, gpurand::detail::narrow_down, gpurand::detail::widen;

namespace {

template <class T>
std::vector<float> widened(position at, const T& distribution, std::size_t n) {
  std::vector<float> wide;
  for (const auto value : values_at(at, distribution, n)) wide.push_back(widen(value));
  return wide;
}

template <class Distribution>
void check_first_bits(const Distribution& distribution,
                      const std::vector<std::uint16_t>& expected) {
  std::vector<std::uint16_t> bits;
  for (const auto value : values_at({1, 2, 0}, distribution, expected.size())) {
    bits.push_back(static_cast<std::uint16_t>(value));
  }
  CHECK_PASSES(equal_values(bits, expected));
}

}  // namespace

template <>
Facts<uniform<float16>> facts() {
  using U = uniform<float16>;
  return {{{"uniform half", U(-0.3f, 1.7f), 0x904dc3e7ad34cf9f},
           {"subnormal uniform half", U(-1e-6f, 3e-6f), 0xa958abd0c9a7e246}},
          errc::bad_interval,
          {U(1, 1.0001f), U(2, 1), U(NAN, 1), U(0, NAN), U(0, 65'520)}};
}

template <>
Facts<uniform<bfloat16>> facts() {
  using U = uniform<bfloat16>;
  return {{{"uniform bfloat16", U(-0.3f, 1.7f), 0xbece6e8d3e2db957},
           {"subnormal uniform bfloat16", U(-1e-39f, 3e-39f), 0x33cb9b01bc2a6d4d}},
          errc::bad_interval,
          {U(1, 1.001f), U(2, 1), U(0, INFINITY), U(-3e38f, 3e38f)}};
}

template <>
Facts<normal<float16>> facts() {
  using N = normal<float16>;
  return {{{"normal half", N(0.1f, 1.3f), 0xd23af1341052ded0},
           {"overflowing normal half", N(0, 4e4f), 0xee44cf137e568a0b}},
          errc::bad_normal,
          {N(0, -1), N(NAN, 1), N(0, INFINITY)}};
}

template <>
Facts<normal<bfloat16>> facts() {
  using N = normal<bfloat16>;
  return {{{"normal bfloat16", N(0.1f, 1.3f), 0xad539279ebf8aa1a},
           {"subnormal normal bfloat16", N(0, 1e-39f), 0x63dc25b836756a70}},
          errc::bad_normal,
          {N(0, -1), N(NAN, 1), N(0, INFINITY)}};
}

TEST_CASE("the first 16-bit values are those in the documentation") {
  // [first]
  check_first_bits(uniform<float16>(), {0x3b39, 0x3867, 0x33e0, 0x2905});
  check_first_bits(uniform<bfloat16>(), {0x3f67, 0x3f0c, 0x3e7c, 0x3d20});
  check_first_bits(normal<float16>(), {0xb240, 0xb683, 0x3724, 0xbe74});
  check_first_bits(normal<bfloat16>(), {0xbe48, 0xbed0, 0x3ee4, 0xbfcf});
  // [/first]
}

TEST_CASE_TEMPLATE("a 16-bit uniform never rounds up to its bound: ", T, float16, bfloat16) {
  const float step = std::is_same_v<T, float16> ? 0x1p-11f : 0x1p-8f;
  CHECK(widen(uniform<T>()(ones, 0)) == 1 - step);
  CHECK(widen(uniform<T>(-2, -1)(ones, 0)) == -1 - 2 * step);
  CHECK(widen(uniform<T>(-1, 0)(ones, 0)) < 0);
  CHECK(uniform<T>(0.1f, 1)(zeros, 0) == narrow<T>(0.1f));

  // Each value takes the gap above it. To the nearest, the top one would take half as much again.
  std::uint64_t below_half = 0, at_top = 0;
  for (const float u : widened({1, 0, 0}, uniform<T>(), sample_size)) {
    below_half += u < 0.5f;
    at_top += u >= 1 - step;
  }
  CHECK_PASSES(share_matches(below_half, sample_size, 0.5));
  CHECK_PASSES(share_matches(at_top, sample_size, step));
}

TEST_CASE_TEMPLATE("rounding down gives the 16-bit value at or below a float: ", T, float16,
                   bfloat16) {
  const auto highest = static_cast<std::uint16_t>(narrow<T>(INFINITY)) - 1;
  for (int bits = 0; bits < highest; ++bits) {
    const T lower = static_cast<T>(bits), upper = static_cast<T>(bits + 1);
    const float low = widen(lower), high = widen(upper);
    for (const float x :
         {std::nextafter(low, high), low + (high - low) / 2, std::nextafter(high, low)}) {
      if (narrow_down<T>(x) != lower || widen(narrow_down<T>(-x)) != -high) FAIL(x);
    }
    if (narrow_down<T>(low) != lower || widen(narrow_down<T>(-high)) != -high) FAIL(low);
  }
  CHECK(std::isnan(widen(narrow_down<T>(NAN))));
}

TEST_CASE_TEMPLATE("a 16-bit normal is the float normal, rounded: ", T, float16, bfloat16) {
  auto expected = values_at({1, 2, 3}, normal<float>(1, 2), 1000);
  for (float& x : expected) x = widen(narrow<T>(x));
  CHECK_PASSES(equal_values(widened({1, 2, 3}, normal<T>(1, 2), 1000), expected));
}

TEST_CASE_TEMPLATE("bad parameters give a 16-bit NaN, and equal bounds that bound: ", T, float16,
                   bfloat16) {
  const auto uniforms = facts<uniform<T>>().refused;
  CHECK(widen(value_at({}, uniforms[0])) == 1);  // its bounds both round to 1
  for (std::size_t i = 1; i < uniforms.size(); ++i)
    CHECK(std::isnan(widen(value_at({}, uniforms[i]))));
  for (const auto& refused : facts<normal<T>>().refused)
    CHECK(std::isnan(widen(value_at({}, refused))));
}

TEST_CASE("a 16-bit distribution refuses a number that no array would suit") {
  CHECK(is_refused<uniform<float16>>(65'504.f, array_of<float>));
  CHECK(is_refused<uniform<float16>>(array_of<float>, 1e5f));
  CHECK(is_refused<uniform<bfloat16>>(NAN, array_of<float>));
  CHECK(is_refused<normal<float16>>(array_of<float>, -1.f));
}
