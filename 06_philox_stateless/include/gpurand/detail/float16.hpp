// 16-bit floats, held as their bits, and their way to float and back. Narrowing rounds to the
// nearest value, with ties to even, and turns every NaN into 7fff, as a GPU's instructions do.
#pragma once

#include "ieee.hpp"

namespace gpurand {

enum class float16 : uint16_t {};   // IEEE half precision: 5 bits of exponent, 10 of mantissa
enum class bfloat16 : uint16_t {};  // the top half of a float

namespace detail {

inline constexpr uint32_t float_infinity = 0x7f800000, narrow_nan = 0x7fff;

// A half's exponent is biased by 15 and a float's by 127, and the float has 13 more mantissa bits.
inline constexpr uint32_t half_rebias = (127 - 15) << 23, half_infinity = 0x7c00;
inline constexpr int half_lost_bits = 13;

template <class T>
inline constexpr float largest_narrow = is_same<T, float16> ? 0x1.ffcp15f : 0x1.fep127f;

// bits / 2^count, rounded. The carry of a mantissa that rounds up goes into the exponent.
GPURAND_INLINE constexpr uint32_t round_off(uint32_t bits, int count) {
  return (bits + (1u << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

GPURAND_INLINE float widen(float x) { return x; }

GPURAND_INLINE float widen(bfloat16 x) { return bit_cast<float>(static_cast<uint32_t>(x) << 16); }

GPURAND_INLINE float widen(float16 x) {
#if GPURAND_PTX
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(static_cast<uint16_t>(x)));
  return wide;
#else
  constexpr uint32_t smallest_normal = 0x400;
  const uint32_t bits = static_cast<uint32_t>(x), size = bits & 0x7fff;
  const uint32_t subnormal = bits_of(static_cast<float>(static_cast<int32_t>(size)) * 0x1p-24f);
  const uint32_t normal = (size << half_lost_bits) + (size < half_infinity ? 1 : 2) * half_rebias;
  return bit_cast<float>((bits ^ size) << 16 | (size < smallest_normal ? subnormal : normal));
#endif
}

template <class T>
GPURAND_INLINE T narrow(float x) {
  static_assert(is_same<T, float>);
  return x;
}

template <>
GPURAND_INLINE bfloat16 narrow<bfloat16>(float x) {
#if GPURAND_PTX >= 800
  uint16_t bits;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return static_cast<bfloat16>(bits);
#else
  const bool is_nan = (bits_of(x) & ~sign_mask<float>) > float_infinity;
  return static_cast<bfloat16>(is_nan ? narrow_nan : round_off(bits_of(x), 16));
#endif
}

template <>
GPURAND_INLINE float16 narrow<float16>(float x) {
#if GPURAND_PTX
  uint16_t bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return static_cast<float16>(bits);
#else
  const uint32_t size = bits_of(x) & ~sign_mask<float>, sign = (bits_of(x) ^ size) >> 16;
  // Floats next to 1/2 are as far apart as subnormal halves, so the sum does the rounding.
  const uint32_t subnormal = bits_of(bit_cast<float>(size) + 0.5f) - bits_of(0.5f);
  const uint32_t normal = round_off(size - half_rebias, half_lost_bits);
  const uint32_t finite = size < bits_of(0x1p-14f) ? subnormal : normal;
  const uint32_t bits = sign | (finite < half_infinity ? finite : half_infinity);
  return static_cast<float16>(size > float_infinity ? narrow_nan : bits);
#endif
}

// Rounds towards minus infinity. x must be NaN, or lie between T's lowest and highest values.
template <class T>
GPURAND_INLINE T narrow_down(float x) {
#if GPURAND_PTX
  uint16_t rounded;
  if constexpr (is_same<T, float16>) {
    asm("cvt.rm.f16.f32 %0, %1;" : "=h"(rounded) : "f"(x));
    return static_cast<T>(rounded);
  } else if constexpr (GPURAND_PTX >= 900) {
    asm("cvt.rm.bf16.f32 %0, %1;" : "=h"(rounded) : "f"(x));
    return static_cast<T>(rounded);
  } else
#endif
  {
    // By the bits, which grow with a positive number and shrink with a negative one.
    const T nearest = narrow<T>(x);
    const uint32_t wide = bits_of(widen(nearest)), bits = static_cast<uint32_t>(nearest);
    const bool negative = (bits_of(x) & sign_mask<float>) != 0;
    const uint32_t down = negative ? bits + (wide < bits_of(x)) : bits - (wide > bits_of(x));
    return static_cast<T>(is_nan(x) ? narrow_nan : down);
  }
}

}  // namespace detail
}  // namespace gpurand
