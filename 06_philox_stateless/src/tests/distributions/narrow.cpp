#include <algorithm>

#include "sampler_tests.hpp"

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

template <>
Facts<exponential<float16>> facts() {
  using E = exponential<float16>;
  return {{{"exponential half", E(0.3f), 0x44a53ef250e1ad13},
           {"subnormal exponential half", E(1e-7f), 0x075e2dfadf564634},
           {"overflowing exponential half", E(3e4f), 0xa0c142391bfbe955}},
          errc::bad_scale,
          {E(-1), E(NAN), E(INFINITY)}};
}

template <>
Facts<exponential<bfloat16>> facts() {
  using E = exponential<bfloat16>;
  return {{{"exponential bfloat16", E(0.3f), 0x84e0bf334bd8d7d4},
           {"subnormal exponential bfloat16", E(1e-41f), 0x64e1af2baab3d4ed},
           {"overflowing exponential bfloat16", E(2e38f), 0x08b991e96e526981}},
          errc::bad_scale,
          {E(-1), E(NAN), E(INFINITY)}};
}

template <>
Facts<truncated_normal<float16>> facts() {
  using N = truncated_normal<float16>;
  return {
      {{"truncated normal half", N(0.1f, 1.3f, -1, 2.7f), 0x5393770391a9803f},
       {"subnormal truncated normal half", N(0, 1e-6f, -1e-8f, 7e-7f), 0x8e948bec18362fc1},
       {"overflowing truncated normal half", N(0, 4e4f, -INFINITY, 1e5f), 0x68e3bf72d784ea5b}},
      errc::bad_truncated_normal,
      {N(0, 1, 1, 1), N(0, 0, 0, 1), N(0, 1, NAN, 1), N(0, 1, 0, NAN), N(0, 1, 1.0001f, 1.0009f),
       N(0, 1, 1e-9f, 5e-8f), N(0, 1, 65'505, INFINITY), N(0, 1, -1e6f, -65'505)}};
}

template <>
Facts<truncated_normal<bfloat16>> facts() {
  using N = truncated_normal<bfloat16>;
  return {
      {{"truncated normal bfloat16", N(0, 0.02f, -0.04f, 0.04f), 0x31c872d77704fa06},
       {"truncated normal bfloat16 in a tail", N(0.1f, 1.3f, -5, -3.3f), 0xa364a86faef09be1},
       {"subnormal truncated normal bfloat16", N(0, 1e-39f, -3e-40f, 1e-39f), 0x22eb033492dc9788}},
      errc::bad_truncated_normal,
      {N(0, 1, 2, 1), N(NAN, 1, 0, 1), N(0, 1, -1.007f, -1.001f), N(0, 1, 1e-42f, 2e-42f),
       N(0, 1, 3.39e38f, INFINITY)}};
}

TEST_CASE("the first 16-bit values are those in the documentation") {
  // [first]
  check_first_bits(uniform<float16>(), {0x3b39, 0x3867, 0x33e0, 0x2905});
  check_first_bits(uniform<bfloat16>(), {0x3f67, 0x3f0c, 0x3e7c, 0x3d20});
  check_first_bits(normal<float16>(), {0xb240, 0xb683, 0x3724, 0xbe74});
  check_first_bits(normal<bfloat16>(), {0xbe48, 0xbed0, 0x3ee4, 0xbfcf});
  check_first_bits(exponential<float16>(), {0x2e85, 0x38c6, 0x3d9b, 0x427a});
  check_first_bits(exponential<bfloat16>(), {0x3dd1, 0x3f19, 0x3fb3, 0x404f});
  check_first_bits(truncated_normal<float16>(0, 1, -2, 2), {0x3a8b, 0x3e6d, 0xbfa4});
  check_first_bits(truncated_normal<bfloat16>(0, 1, -2, 2), {0x3f51, 0x3fce, 0xbff4});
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

TEST_CASE_TEMPLATE("a 16-bit exponential is the float, rounded, but not to 0 or infinity: ", T,
                   float16, bfloat16) {
  const bool is_half = std::is_same_v<T, float16>;
  const float least = is_half ? 0x1p-24f : 0x1p-133f, most = is_half ? 65'504 : 0x1.fep127f;
  for (const float scale : {0.f, 1e-45f, least, 1.f, most / 2, most}) {
    auto expected = values_at({1, 2, 3}, exponential<float>(scale), 10'000);
    for (float& x : expected) {
      if (x > 0 && std::isfinite(x)) x = std::clamp(widen(narrow<T>(x)), least, most);
    }
    CHECK_PASSES(equal_values(widened({1, 2, 3}, exponential<T>(scale), 10'000), expected));
  }
  CHECK(widen(exponential<T>(least)(ones, 0)) == (is_half ? least : 0));  // that float is 0
}

TEST_CASE_TEMPLATE("a 16-bit truncated normal is the float, rounded, for each proposal: ", T,
                   float16, bfloat16) {
  for (const auto& [low, high] : {std::pair{-3.f, 5.f}, {1.f, 2.f}, {8.f, INFINITY}}) {
    auto expected = values_at({1, 2, 3}, truncated_normal<float>(1, 2, low, high), 1000);
    for (float& x : expected) x = widen(narrow<T>(x));
    CHECK_PASSES(
        equal_values(widened({1, 2, 3}, truncated_normal<T>(1, 2, low, high), 1000), expected));
  }
}

TEST_CASE("a 16-bit truncated normal reaches the last value within each bound, and no further") {
  const auto ends = [](const auto& distribution) {
    const std::vector<float> values = widened({1, 2, 0}, distribution, sample_size);
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    return std::vector{*least, *most};
  };
  using B = truncated_normal<bfloat16>;
  using H = truncated_normal<float16>;
  REQUIRE(widen(narrow<bfloat16>(0.04f)) > 0.04f);
  CHECK_PASSES(equal_values(ends(B(0, 0.02f, -0.04f, 0.04f)), {-0x1.46p-5f, 0x1.46p-5f}));
  CHECK_PASSES(equal_values(ends(B(0, 1, 1.001f, 1.015f)), {0x1.02p0f, 0x1.02p0f}));
  CHECK_PASSES(equal_values(ends(B(0, 1, -1.007f, -1)), {-1, -1}));
  CHECK_PASSES(equal_values(ends(H(0, 1, 1e-30f, 1e-7f)), {0x1p-24f, 0x1p-24f}));
  CHECK_PASSES(equal_values(ends(H(0, 1e5f, -INFINITY, 1e6f)), {-65'504, 65'504}));
}

TEST_CASE_TEMPLATE("at any parameters a 16-bit truncated normal is finite and in its bounds: ", T,
                   float16, bfloat16) {
  check_at_awkward_parameters<truncated_normal<T>>([](T x, float, float, float low, float high) {
    return std::isfinite(widen(x)) && low <= widen(x) && widen(x) <= high;
  });
}

TEST_CASE_TEMPLATE("two 16-bit neighbours may be bounds, but not the floats between them: ", T,
                   float16, bfloat16) {
  const auto is_valid = [](float low, float high) {
    const errc upward = truncated_normal<T>(0, 1, low, high).check();
    if (truncated_normal<T>(0, 1, -high, -low).check() != upward) FAIL(low);
    return upward == errc::ok;
  };
  const int infinity = static_cast<std::uint16_t>(narrow<T>(INFINITY));
  for (int bits = 0; bits < infinity; ++bits) {
    const float low = widen(static_cast<T>(bits)), high = widen(static_cast<T>(bits + 1));
    const float above = std::nextafter(low, high), below = std::nextafter(high, low);
    if (is_valid(above, below) || !is_valid(low, below)) FAIL(low);
    if (is_valid(above, high) != std::isfinite(high)) FAIL(high);
  }
  CHECK(is_valid(-1e-30f, 1e-30f));  // 0 lies between them
}

TEST_CASE_TEMPLATE("bad parameters give a 16-bit NaN, and equal bounds that bound: ", T, float16,
                   bfloat16) {
  const auto uniforms = facts<uniform<T>>().refused;
  CHECK(widen(value_at({}, uniforms[0])) == 1);  // its bounds both round to 1
  for (std::size_t i = 1; i < uniforms.size(); ++i)
    CHECK(std::isnan(widen(value_at({}, uniforms[i]))));
  for (const auto& refused : facts<normal<T>>().refused)
    CHECK(std::isnan(widen(value_at({}, refused))));
  for (const auto& refused : facts<exponential<T>>().refused)
    CHECK(std::isnan(widen(value_at({}, refused))));
  for (const auto& refused : facts<truncated_normal<T>>().refused)
    CHECK(std::isnan(widen(value_at({}, refused))));
}

TEST_CASE("a 16-bit distribution refuses a number that no array would suit") {
  CHECK(is_refused<uniform<float16>>(65'504.f, array_of<float>));
  CHECK(is_refused<uniform<float16>>(array_of<float>, 1e5f));
  CHECK(is_refused<uniform<bfloat16>>(NAN, array_of<float>));
  CHECK(is_refused<normal<float16>>(array_of<float>, -1.f));
  CHECK(is_refused<truncated_normal<float16>>(array_of<float>, 1.f, 1.0001f, 1.0009f));
  CHECK(is_refused<truncated_normal<float16>>(0.f, 1.f, 65'505.f, array_of<float>));
  CHECK(!is_refused<truncated_normal<float16>>(0.f, 1.f, 65'504.f, array_of<float>));
}
