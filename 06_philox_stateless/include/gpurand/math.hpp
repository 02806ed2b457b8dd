// Logarithms, exponentials, roots and quotients with the same bits on every CPU and GPU.
//
// Each maths library rounds log and exp in its own way, and --use_fast_math changes even division.
// A simulation that branches on such a value takes different paths on different machines. These
// functions are built from correctly rounded operations alone, for float and for double.
//
// Special values are those of <cmath>. Every NaN that comes out has the same bits. An error is in
// ulp, the gap between neighbouring values at the exact result. gpurand_sweep tries every float.
#pragma once

#include "detail/ieee.hpp"
#include "detail/log_exp.hpp"

namespace gpurand::math {

// a b + c, rounded once. A compiler is free to round a * b + c either once or twice.
template <class T>
GPURAND_INLINE detail::real<T> fma(T a, T b, T c) {
  return detail::with_one_nan(detail::fma(a, b, c));
}

// a / b, correctly rounded.
template <class T>
GPURAND_INLINE detail::real<T> divide(T a, T b) {
  return detail::with_one_nan(detail::quotient(a, b));
}

// Correctly rounded.
template <class T>
GPURAND_INLINE detail::real<T> sqrt(T x) {
  return detail::with_one_nan(detail::any_square_root(x));
}

// Within 1.5 ulp.
template <class T>
GPURAND_INLINE detail::real<T> log(T x) {
  using namespace detail;
  // A subnormal is scaled up by its bits, since the CPU may be set to read it as 0.
  constexpr int scaled_by = sizeof(T) == 4 ? 126 : 1022;
  const bool subnormal = bits_of(x) <= mantissa_mask<T>;
  const split<T> parts = split_of(subnormal ? one_point<T>(bits_of(x)) - 1 : x);
  return with_limits_of_log(x, log_of(parts.exponent - (subnormal ? scaled_by : 0), parts.rest));
}

// log(1 + x), even where x is too small to change 1. Within 2 ulp.
template <class T>
GPURAND_INLINE detail::real<T> log1p(T x) {
  using namespace detail;
  const T sum = detail::fma(x, T{1}, T{1});
  const split<T> parts = split_of(sum);
  // The sum was rounded, so the rest comes from x itself, unless x is too large for 1 to matter.
  const T scale = power_of_two<T>(-parts.exponent), from_x = detail::fma(x, scale, scale - 1);
  const T rest = parts.exponent > mantissa_bits<T> + 1 ? parts.rest : from_x;
  const T result = with_limits_of_log(sum, log_of(parts.exponent, rest));
  return is_tiny(x) ? x : result;
}

// Within 1.5 ulp.
template <class T>
GPURAND_INLINE detail::real<T> exp(T x) {
  using namespace detail;
  const split<T> parts = reduced(x, exp_underflow<T>);
  const T near_one = exp_of_rest(parts.rest);
  // In two steps, since 2^exponent may be out of range. Adding 0 makes the last step an fma, which
  // no compiler can fuse with the caller's next sum.
  const int half = parts.exponent >> 1;
  const T result = detail::fma(multiply(near_one, power_of_two<T>(half)),
                               power_of_two<T>(parts.exponent - half), T{0});
  return is_nan(x) ? not_a_number<T>() : result;
}

// exp(x) - 1, even where exp(x) rounds to 1. Within 2.5 ulp.
template <class T>
GPURAND_INLINE detail::real<T> expm1(T x) {
  using namespace detail;
  const split<T> parts = reduced(x, T{-40});  // from there down, the result rounds to -1
  const T r = parts.rest, near_zero = detail::fma(multiply(r, r), exp_remainder(r), r);
  const T scale = power_of_two<T>(parts.exponent - 1);  // halved, to keep it in range
  const T result = detail::fma(detail::fma(near_zero, scale, scale - T{0.5}), T{2}, T{0});
  return is_nan(x) ? not_a_number<T>() : is_tiny(x) ? x : result;
}

}  // namespace gpurand::math
