// math.hpp on a sample of floats and doubles. gpurand_sweep tries every float.
#include "math_cases.hpp"
#include "quick_cases.hpp"
#include "testing/testing.hpp"

namespace math = gpurand::math;
using gpurand::detail::bits_of;

TEST_CASE_TEMPLATE("each function of math.hpp is within its stated error", T, float, double) {
  double worst[math_function_count] = {};
  for (std::uint32_t i = 0; i < 200'000; ++i) {
    const T x = math_argument<T>(i);
    const MathValues<T> seen = math_values(x);
    const auto exact = exact_math_values(x);
    for (int f = 0; f < math_function_count; ++f) {
      worst[f] = std::max(worst[f], error_in_ulp(seen.of[f], exact.of[f]));
    }
  }
  for (int f = 0; f < math_function_count; ++f) {
    CAPTURE(std::string(math_functions[f].name));
    CHECK(worst[f] <= math_functions[f].stated_error);
  }
}

TEST_CASE("the measure of error sees a wrong last bit, a wrong sign of zero and another NaN") {
  CHECK(error_in_ulp(0x1.000004p0f, 1.0) == 2);
  CHECK(error_in_ulp(1.0f, 1 - 0x1p-26) == 0.25);
  CHECK(error_in_ulp(0.0f, 0x1p-148) == 2);
  CHECK(error_in_ulp(0.0f, -0.0) > 100);
  CHECK(error_in_ulp(-std::nanf(""), std::nan("")) > 100);
  CHECK(error_in_ulp(std::nanf(""), 1.0) > 100);
}

TEST_CASE_TEMPLATE("the special values of math.hpp are those in the documentation", T, float,
                   double) {
  const T infinity = std::numeric_limits<T>::infinity(), nan = std::numeric_limits<T>::quiet_NaN();
  const T zero = 0, one = 1;
  const auto check = [](T (*function)(T), std::initializer_list<std::pair<T, T>> pairs) {
    for (const auto& [x, expected] : pairs) CHECK(bits_of(function(x)) == bits_of(expected));
  };
  check([](T x) { return math::log(x); },
        {{one, zero}, {zero, -infinity}, {-zero, -infinity}, {-one, nan}, {infinity, infinity}});
  check([](T x) { return math::log1p(x); },
        {{zero, zero}, {-zero, -zero}, {-one, -infinity}, {-2 * one, nan}, {infinity, infinity}});
  check([](T x) { return math::exp(x); },
        {{zero, one}, {-infinity, zero}, {infinity, infinity}, {-nan, nan}});
  check([](T x) { return math::expm1(x); },
        {{zero, zero}, {-zero, -zero}, {-infinity, -one}, {infinity, infinity}, {-nan, nan}});
  check([](T x) { return math::sqrt(x); }, {{-zero, -zero}, {-one, nan}, {infinity, infinity}});
  check([](T x) { return math::divide(x, x); }, {{zero, nan}, {infinity, nan}, {-one, one}});
  check([](T x) { return math::fma(x, x, -x); }, {{infinity, nan}, {3 * one, 6 * one}});
}

TEST_CASE_TEMPLATE("the shorter logarithm has log's bits for ordinary values", T, float, double) {
  for (std::uint32_t i = 0; i < 10'000; ++i) {
    const T x = std::abs(math_argument<T>(i));
    if (std::isnormal(x)) REQUIRE(gpurand::detail::log_of_ordinary(x) == math::log(x));
  }
}

// Part of the stream format. If this fails, the code is wrong, and not these values.
TEST_CASE_TEMPLATE("the values of math.hpp have their pinned digest", T, float, double) {
  Digest digest;
  for (std::uint32_t i = 0; i < 65'536; ++i) {
    const MathValues<T> values = math_values(math_argument<T>(i));
    for (const T value : values.of) digest.add(value);
  }
  CHECK(digest.hash == (sizeof(T) == 4 ? 0xa84e9ca7246a3522 : 0x16cd25f2945c14be));
}
