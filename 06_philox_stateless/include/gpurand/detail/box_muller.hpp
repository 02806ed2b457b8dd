// Box-Muller: two random words become a radius and an angle, and r cos and r sin are two
// independent normals. Every maths library rounds log, sin and cos in its own way, so these are
// computed here from correctly rounded operations alone.
#pragma once

#include "ieee.hpp"
#include "polynomials.hpp"

namespace gpurand::detail {

// In (0, 1]. Half a step keeps it above 0, so the logarithm is finite for every word.
template <class T>
GPURAND_INLINE T radius_uniform(word_for<T> word) {
  constexpr T step = sizeof(T) == 4 ? T{0x1p-32} : T{0x1p-64};
  return fma(static_cast<T>(word), step, step / 2);
}

// sqrt(-2 log u)
template <class T>
GPURAND_INLINE T radius(word_for<T> word) {
  constexpr auto root_half = static_cast<T>(0.70710678118654752);
  constexpr auto minus_two_log_two = static_cast<T>(-1.3862943611198906);
  constexpr T tiny = 0x1p-120;  // keeps the root's argument above 0 where u is 1

  // u = m 2^e with m between sqrt(1/2) and sqrt(2). Subtracting bit patterns leaves e in the
  // exponent field, which lies within the top 32 bits.
  const word_for<T> u = bits_of(radius_uniform<T>(word));
  const word_for<T> exponent_field = (u - bits_of(root_half)) & ~mantissa_mask<T>;
  const T x = bit_cast<T>(u - exponent_field) - 1;
  constexpr int low_bits = 8 * sizeof(T) - 32;
  const auto scaled_e = static_cast<T>(static_cast<std::int32_t>(exponent_field >> low_bits));
  constexpr T per_scaled_e = minus_two_log_two / (1 << (mantissa_bits<T> - low_bits));

  return square_root(fma(x, log_ratio(x), fma(scaled_e, per_scaled_e, tiny)));
}

// The angle over pi, in [-1/2, 1/2): the word's low bits become the mantissa of a number in
// [1, 2). Half a circle needs no range reduction.
template <class T>
GPURAND_INLINE T half_turns(word_for<T> word) {
  return bit_cast<T>(bits_of(T{1}) | (word & mantissa_mask<T>)) - T{1.5};
}

// The angle word's top bit picks the half circle, as the sign of the radius.
template <class T>
GPURAND_INLINE T with_sign_of(word_for<T> word, T x) {
  return bit_cast<T>(bits_of(x) ^ (word & sign_mask<T>));
}

// The cosine for the first normal of a pair, and the sine for the second.
template <class T>
GPURAND_INLINE T projection(word_for<T> word, bool second) {
  const T t = half_turns<T>(word), square = multiply(t, t);
  return second ? multiply(t, sine_ratio(square)) : cosine(square);
}

// The same from the GPU's approximate instructions. A CPU has none, and uses the exact ones.
GPURAND_INLINE float fast_radius(std::uint32_t word) {
#if defined(__CUDA_ARCH__)
  float log2, root;
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(log2) : "f"(radius_uniform<float>(word)));
  // The absolute value, because next to u = 1 the approximation may have the wrong sign.
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(fabsf(log2) * 1.38629436f));
  return root;
#else
  return radius<float>(word);
#endif
}

GPURAND_INLINE float fast_projection(std::uint32_t word, bool second) {
#if defined(__CUDA_ARCH__)
  const float angle = half_turns<float>(word) * 3.14159265f;
  return second ? __sinf(angle) : __cosf(angle);
#else
  return projection<float>(word, second);
#endif
}

}  // namespace gpurand::detail
