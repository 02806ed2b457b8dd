// Box-Muller: two random words become a radius and an angle, and r cos and r sin are two
// independent normals. Every maths library rounds log, sin and cos in its own way, so these are
// computed here from correctly rounded operations alone.
#pragma once

#include "ieee.hpp"
#include "log_exp.hpp"
#include "polynomials.hpp"

namespace gpurand::detail {

// Keeps the root's argument above 0 where u rounds to 1.
template <class T>
inline constexpr T tiny_square = 0x1p-120;

// sqrt(-2 log u), for u = (word + 1/2) / range. The half keeps u above 0, and the logarithm finite.
template <class T>
GPURAND_INLINE T radius(word_for<T> word) {
  constexpr auto range = static_cast<T>(sizeof(T) == 4 ? 0x1p32 : 0x1p64);

  // u = (1 + x) 2^e, with 1 + x between sqrt(1/2) and sqrt(2). Subtracting bit patterns divides by
  // a power of two, and leaves e in the exponent field, which lies within the top 32 bits.
  const word_for<T> u = bits_of(plus(to_real<T>(word), T{0.5})) - (bits_of(range) - bits_of(T{1}));
  const word_for<T> exponent_field = (u - bits_of(root_half<T>)) & ~mantissa_mask<T>;
  const T x = bit_cast<T>(u - exponent_field) - 1;
  constexpr int low_bits = 8 * sizeof(T) - 32;
  const auto scaled_e = static_cast<T>(static_cast<int32_t>(exponent_field >> low_bits));
  constexpr T per_scaled_e = -2 * log_two<T> / (1 << (mantissa_bits<T> - low_bits));

  return square_root(fma(x, log_ratio(x), fma(scaled_e, per_scaled_e, tiny_square<T>)));
}

#if GPURAND_PTX == 900 && defined(GPURAND_NO_HOPPER_PTX)
// The same x and e in one instruction fewer. It needs the approximate logarithm to be exact for a
// power of two. gpurand_sweep shows that for Hopper, but PTX would carry this code to later cards.
// So the library's build asks for it only when it makes no such PTX.
template <>
GPURAND_INLINE float radius<float>(uint32_t word) {
  const float u = fma(static_cast<float>(word), 0x1p-32f, 0x1p-33f);
  const uint32_t bits = bits_of(root_half<float>) + bits_of(2.0f) - 1 - bits_of(u);
  const auto two_to_minus_e = bit_cast<float>(bits & ~mantissa_mask<float>);
  const float x = fma(u, two_to_minus_e, -1.0f);
  float minus_e;
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(minus_e) : "f"(two_to_minus_e));
  return square_root(fma(x, log_ratio(x), fma(minus_e, 2 * log_two<float>, tiny_square<float>)));
}
#endif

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
