// The pieces of math.hpp's logarithms and exponentials. Both split off a power of two, which is
// exact, and leave a short interval to a polynomial. The method is that of Cody and Waite,
// "Software Manual for the Elementary Functions" (1980).
#pragma once

#include "ieee.hpp"
#include "polynomials.hpp"

namespace gpurand::detail {

// log 2 rounded to T, and what that rounding lost.
template <class T>
inline constexpr T log_two = static_cast<T>(0x1.62e42fefa39efp-1);
template <class T>
inline constexpr T log_two_lost =
    static_cast<T>(sizeof(T) == 4 ? -0x1.05c61p-29 : 0x1.abc9e3b39803fp-56);

// About sqrt(1/2).
template <class T>
inline constexpr T root_half = 0x1.6a09ep-1;

// Beyond these, exp is 0 or infinite.
template <class T>
inline constexpr T exp_underflow = sizeof(T) == 4 ? -104 : -746;
template <class T>
inline constexpr T exp_overflow = sizeof(T) == 4 ? 89 : 710;

template <class T>
GPURAND_INLINE T power_of_two(int exponent) {
  return bit_cast<T>(bits_of(T{1}) + (static_cast<word_for<T>>(exponent) << mantissa_bits<T>));
}

// So near 0 that log(1 + x) and exp(x) - 1 both round to x.
template <class T>
GPURAND_INLINE bool is_tiny(T x) {
  return (bits_of(x) & ~sign_mask<T>) < bits_of(power_of_two<T>(-mantissa_bits<T> - 2));
}

template <class T>
struct split {
  int exponent;
  T rest;
};

// x = 2^exponent (1 + rest), with 1 + rest between sqrt(1/2) and sqrt(2). Subtracting bit patterns
// divides by a power of two. x must be positive, finite and not subnormal.
template <class T>
GPURAND_INLINE split<T> split_of(T x) {
  constexpr int low_bits = 8 * sizeof(T) - 32;
  const word_for<T> exponent_field = (bits_of(x) - bits_of(root_half<T>)) & ~mantissa_mask<T>;
  return {static_cast<int>(exponent_field >> low_bits) >> (mantissa_bits<T> - low_bits),
          bit_cast<T>(bits_of(x) - exponent_field) - 1};
}

// log(2^exponent (1 + rest)).
template <class T>
GPURAND_INLINE T log_of(int exponent, T rest) {
  const T log_rest = fma(multiply(rest, rest), log_remainder(rest), rest);
  return fma(static_cast<T>(exponent), log_two<T>, log_rest);
}

// The bits of math::log in fewer instructions, for an x that split_of accepts.
template <class T>
GPURAND_INLINE T log_of_ordinary(T x) {
  const split<T> parts = split_of(x);
  return log_of(parts.exponent, parts.rest);
}

// log(1 + x) - x, without the cancellation of that difference near 0. x must be above -1.
template <class T>
GPURAND_INLINE T log1p_minus_x(T x) {
  const int exponent = split_of(x + 1).exponent;
  const T scale = power_of_two<T>(-exponent), rest = fma(x, scale, scale - 1);
  return fma(multiply(rest, rest), log_remainder(rest),
             fma(static_cast<T>(exponent), log_two<T>, rest - x));
}

// `logarithm` if x is positive and finite, and otherwise the special value of log x.
template <class T>
GPURAND_INLINE T with_limits_of_log(T x, T logarithm) {
  const word_for<T> bits = bits_of(x);
  if (bits - 1 < exponent_mask<T> - 1) return logarithm;
  if ((bits & ~sign_mask<T>) == 0) return bit_cast<T>(sign_mask<T> | exponent_mask<T>);
  return bits == exponent_mask<T> ? x : not_a_number<T>();
}

// x = exponent log 2 + rest, with rest within log(2) / 2 of 0.
template <class T>
GPURAND_INLINE split<T> reduced(T x) {
  constexpr auto log2_e = static_cast<T>(0x1.71547652b82fep+0);
  // A sum this large has no room for a fraction. It is rounded to an integer, in its low bits.
  constexpr auto rounder = static_cast<T>(sizeof(T) == 4 ? 0x1.8p23 : 0x1.8p52);
  const T rounded = fma(x, log2_e, rounder), exponent = rounded - rounder;
  return {static_cast<int>(bits_of(rounded) - bits_of(rounder)),
          fma(exponent, -log_two_lost<T>, fma(exponent, -log_two<T>, x))};
}

// The same for any x. One below `lowest` counts as `lowest`, and one above exp_overflow as that.
template <class T>
GPURAND_INLINE split<T> reduced(T x, T lowest) {
  x = x > lowest ? x : lowest;
  return reduced(x < exp_overflow<T> ? x : exp_overflow<T>);
}

template <class T>
GPURAND_INLINE T exp_of_rest(T rest) {
  return polynomial(rest, T{1}, T{1}, exp_remainder(rest));
}

// The bits of math::exp in fewer instructions, for an x within this limit of 0.
template <class T>
inline constexpr T exp_ordinary_limit = sizeof(T) == 4 ? 86 : 707;
template <class T>
GPURAND_INLINE T exp_of_ordinary(T x) {
  const split<T> parts = reduced(x);
  const word_for<T> exponent_field = static_cast<word_for<T>>(parts.exponent) << mantissa_bits<T>;
  return bit_cast<T>(bits_of(exp_of_rest(parts.rest)) + exponent_field);
}

}  // namespace gpurand::detail
