// The functions of math.hpp as the tests and the sweep go through them, and how they are judged.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "gpurand/detail/distribution.hpp"
#include "gpurand/math.hpp"

struct MathFunction {
  const char* name;
  double stated_error;  // in ulp
};

inline constexpr int math_function_count = 6;
inline constexpr MathFunction math_functions[math_function_count] = {
    {"log", 1.5}, {"log1p", 2}, {"exp", 1.5}, {"expm1", 2.5}, {"sqrt", 0.5}, {"divide", 0.5}};

template <class T>
struct MathValues {
  T of[math_function_count];
};

template <class T>
GPURAND_INLINE MathValues<T> math_values(T x) {
  namespace math = gpurand::math;
  return {{math::log(x), math::log1p(x), math::exp(x), math::expm1(x), math::sqrt(x),
           math::divide(T{3}, x)}};
}

// The C library's values in a wider type, whose own error is then negligible.
template <class T>
auto exact_math_values(T x) {
  const std::conditional_t<sizeof(T) == 4, double, long double> wide = x;
  return MathValues<decltype(+wide)>{{std::log(wide), std::log1p(wide), std::exp(wide),
                                      std::expm1(wide), std::sqrt(wide), 3 / wide}};
}

// Infinite if a special value is wrong in any bit.
template <class T, class Wide>
double error_in_ulp(T seen, Wide exact) {
  using namespace gpurand::detail;
  using limits = std::numeric_limits<T>;
  const T rounded = std::isnan(exact) ? limits::quiet_NaN() : static_cast<T>(exact);
  if (exact == 0 || !std::isfinite(rounded) || !std::isfinite(seen)) {
    return bits_of(seen) == bits_of(rounded) ? 0 : std::numeric_limits<double>::infinity();
  }
  const T size = std::abs(rounded), below = size > std::abs(exact) ? next_below(size) : size;
  const Wide power = std::max(bit_cast<T>(bits_of(below) & exponent_mask<T>), limits::min());
  return static_cast<double>(std::abs(seen - exact) / (power * limits::epsilon()));
}

// Argument number i of a sample. It mixes bit patterns of every size, values from -2 to 2, values
// up to where exp overflows, and the neighbours of 0, 1, -1 and infinity.
template <class T>
GPURAND_INLINE T math_argument(std::uint32_t i) {
  using namespace gpurand::detail;
  const word_for<T> word = word_like<T>(gpurand::block_at(1, 2, i), 0), sign = word & sign_mask<T>;
  const T either_way = gpurand::detail::fma(fraction<T>(word), T{2}, T{-1});
  const word_for<T> near = word % 16 - 8;
  switch (i % 8) {
    case 0:
      return bit_cast<T>(sign ^ near);
    case 1:
      return bit_cast<T>(sign | ((word & 16 ? bits_of(T{1}) : exponent_mask<T>)+near));
    case 2:
      return bit_cast<T>(word & ~exponent_mask<T>);  // subnormal
    case 3:
      return bit_cast<T>(word);
    case 4:
      return multiply(either_way, T{exp_underflow<T>});
    default:
      return multiply(either_way, T{2});
  }
}
