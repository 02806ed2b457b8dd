// Box-Muller: two random words become a radius and an angle, and r cos and r sin are two
// independent normals. Every maths library rounds log, sin and cos in its own way, so these are
// computed here from correctly rounded operations alone.
#pragma once

#include "ieee.hpp"
#include "polynomials.hpp"

namespace gpurand::detail {

// sqrt(-2 log u), for u = (word + 1/2) / range. The half keeps u above 0, and the logarithm finite.
template <class T>
GPURAND_INLINE T radius(word_for<T> word) {
  constexpr auto range = static_cast<T>(sizeof(T) == 4 ? 0x1p32 : 0x1p64);
  constexpr T root_half = 0x1.6a09ep-1;
  constexpr auto minus_two_log_two = static_cast<T>(-1.3862943611198906);
  constexpr T tiny = 0x1p-120;  // keeps the root's argument above 0 where u rounds to 1

  // u = (1 + x) 2^e, with 1 + x between sqrt(1/2) and sqrt(2). Subtracting bit patterns divides by
  // a power of two, and leaves e in the exponent field, which lies within the top 32 bits.
  const word_for<T> u = bits_of(plus(to_real<T>(word), T{0.5})) - (bits_of(range) - bits_of(T{1}));
  const word_for<T> exponent_field = (u - bits_of(root_half)) & ~mantissa_mask<T>;
  const T x = bit_cast<T>(u - exponent_field) - 1;
  constexpr int low_bits = 8 * sizeof(T) - 32;
  const auto scaled_e = static_cast<T>(static_cast<int32_t>(exponent_field >> low_bits));
  constexpr T per_scaled_e = minus_two_log_two / (1 << (mantissa_bits<T> - low_bits));

  return square_root(fma(x, log_ratio(x), fma(scaled_e, per_scaled_e, tiny)));
}

// The angle word's top bit picks the half circle, as the sign of the radius.
template <class T>
GPURAND_INLINE T with_sign_of(word_for<T> word, T x) {
  return bit_cast<T>(bits_of(x) ^ (word & sign_mask<T>));
}

// The cosine for the first normal of a pair, and the sine for the second. The angle is pi t, for t
// in [-1/2, 1/2): half a circle needs no range reduction.
template <class T>
GPURAND_INLINE T projection(word_for<T> word, bool second) {
  const T t = one_point<T>(word) - T{1.5}, square = multiply(t, t);
  return second ? multiply(t, sine_ratio(square)) : cosine(square);
}

// The same from an NVIDIA card's approximate instructions. Other processors use the exact ones.
GPURAND_INLINE float fast_radius(uint32_t word) {
#if GPURAND_PTX
  float log2, root;
  asm("lg2.approx.ftz.f32 %0, %1;"
      : "=f"(log2)
      : "f"(fma(static_cast<float>(word), 0x1p-32f, 0x1p-33f)));
  // The absolute value, because next to u = 1 the approximation may have the wrong sign.
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(fabsf(log2) * 1.38629436f));
  return root;
#else
  return radius<float>(word);
#endif
}

GPURAND_INLINE float fast_projection(uint32_t word, bool second) {
#if GPURAND_PTX
  constexpr float pi = 3.14159265f;
  const float angle = fma(one_point<float>(word), pi, -1.5f * pi);
  return second ? __sinf(angle) : __cosf(angle);
#else
  return projection<float>(word, second);
#endif
}

}  // namespace gpurand::detail
