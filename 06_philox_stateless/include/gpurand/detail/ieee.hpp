// Correctly rounded arithmetic, which gives the same bits on every CPU and GPU.
//
// A compiler may fuse a * b + c into one rounding or not, so the library never writes a product
// next to a sum. And nvcc's --use_fast_math flushes subnormal floats to zero and approximates
// square roots, except in the forms used here. opaque.hpp deals with -ffast-math.
#pragma once

#include "../philox.hpp"
#include "fma.hpp"
#include "opaque.hpp"

namespace gpurand::detail {

// The unsigned integer as wide as T, which is float or double.
template <class T>
using word_for = conditional<sizeof(T) == 4, uint32_t, uint64_t>;

template <class T>
inline constexpr int mantissa_bits = sizeof(T) == 4 ? 23 : 52;
template <class T>
inline constexpr word_for<T> mantissa_mask = (word_for<T>{1} << mantissa_bits<T>)-1;
template <class T>
inline constexpr word_for<T> sign_mask = word_for<T>{1} << (8 * sizeof(T) - 1);
template <class T>
inline constexpr word_for<T> exponent_mask = ~(sign_mask<T> | mantissa_mask<T>);

// As a return type, it refuses any T but float and double.
template <class T>
using real = enable_if<is_same<T, float> || is_same<T, double>, T>;

template <class To, class From>
GPURAND_INLINE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  from = opaque(from);
  memcpy(&to, &from, sizeof to);
  return opaque(to);
}

template <class T>
GPURAND_INLINE word_for<T> bits_of(T x) {
  return bit_cast<word_for<T>>(x);
}

template <class T>
GPURAND_INLINE bool is_finite(T x) {
  return (bits_of(x) & exponent_mask<T>) != exponent_mask<T>;
}

template <class T>
GPURAND_INLINE bool is_nan(T x) {
  return (bits_of(x) & ~sign_mask<T>) > exponent_mask<T>;
}

// The bits of NAN. Those of a computed NaN differ between x86, Arm and a GPU.
template <class T>
GPURAND_INLINE T not_a_number() {
  return bit_cast<T>(exponent_mask<T> | word_for<T>{1} << (mantissa_bits<T> - 1));
}

template <class T>
GPURAND_INLINE T with_one_nan(T x) {
  return is_nan(x) ? not_a_number<T>() : x;
}

// By the bits, because --use_fast_math would compare a subnormal as 0.
template <class T>
GPURAND_INLINE bool is_positive(T x) {
  return bits_of(x) != 0 && (bits_of(x) & sign_mask<T>) == 0;
}

GPURAND_INLINE uint32_t sign_bit(double x) { return high(bits_of(x)) >> 31; }

// Finite, and 0 or more. By the bits too.
template <class T>
GPURAND_INLINE bool is_finite_from_zero(T x) {
  return bits_of(x) < exponent_mask<T> || bits_of(x) == sign_mask<T>;
}

// The same number, but 0 for -0.
template <class T>
GPURAND_INLINE T without_minus_zero(T x) {
  return bit_cast<T>(bits_of(x) == sign_mask<T> ? 0 : bits_of(x));
}

// The largest value below a finite x.
template <class T>
GPURAND_INLINE T next_below(T x) {
  const word_for<T> bits = bits_of(x);
  if (bits == 0) return bit_cast<T>(sign_mask<T> | 1);
  return bit_cast<T>(bits & sign_mask<T> ? bits + 1 : bits - 1);
}

#if GPURAND_PTX

GPURAND_INLINE float multiply(float a, float b) {
  asm("mul.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}
GPURAND_INLINE float minimum(float a, float b) {
  asm("min.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}
GPURAND_INLINE bool is_less(float a, float b) {
  uint32_t result;
  asm("{ .reg .pred p; setp.lt.f32 p, %1, %2; selp.u32 %0, 1, 0, p; }"
      : "=r"(result)
      : "f"(a), "f"(b));
  return result != 0;
}
GPURAND_INLINE float quotient(float a, float b) {
  asm("div.rn.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
  return a;
}
GPURAND_INLINE float any_square_root(float x) {
  asm("sqrt.rn.f32 %0, %0;" : "+f"(x));
  return x;
}
// For the normal's radius alone.
GPURAND_INLINE float square_root(float x) {
#if GPURAND_PTX == 900
  // One Newton step on the approximate reciprocal root. These are the very instructions that
  // sqrt.rn becomes on Hopper and on later cards, without its branch for special values.
  float reciprocal;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(x));
  const float root = multiply(x, reciprocal);
  return fma(fma(-root, root, x), multiply(reciprocal, 0.5f), root);
#else
  return __fsqrt_rn(x);
#endif
}

GPURAND_INLINE double multiply(double a, double b) { return __dmul_rn(a, b); }
GPURAND_INLINE double minimum(double a, double b) { return b < a ? b : a; }
GPURAND_INLINE bool is_less(double a, double b) { return a < b; }
GPURAND_INLINE double quotient(double a, double b) { return __ddiv_rn(a, b); }
GPURAND_INLINE double any_square_root(double x) { return __dsqrt_rn(x); }
GPURAND_INLINE double square_root(double x) { return __dsqrt_rn(x); }

template <class T>
GPURAND_INLINE T plus(T a, T b) {
  return a + b;
}
template <class T>
GPURAND_INLINE bool is_at_most(T a, T b) {
  return a <= b;
}

#else

GPURAND_BEGIN_PRECISE

GPURAND_INLINE double any_square_root(double x) { return opaque(GPURAND_SQRT(opaque(x))); }
GPURAND_INLINE float any_square_root(float x) {
  // A float's root may be estimated. A double's is not, and it rounds to the right float.
  if (GPURAND_FAST_MATH) return opaque(static_cast<float>(any_square_root(double{x})));
  return GPURAND_SQRTF(x);
}
template <class T>
GPURAND_INLINE T multiply(T a, T b) {
  GPURAND_NO_FUSING
  return opaque(opaque(a) * opaque(b));
}
// For a sum that goes into another sum.
template <class T>
GPURAND_INLINE T plus(T a, T b) {
  return opaque(opaque(a) + opaque(b));
}
// Both are false for a NaN.
template <class T>
GPURAND_INLINE bool is_less(T a, T b) {
  return !(GPURAND_FAST_MATH && (is_nan(a) || is_nan(b))) && opaque(a) < opaque(b);
}
template <class T>
GPURAND_INLINE bool is_at_most(T a, T b) {
  return !(GPURAND_FAST_MATH && (is_nan(a) || is_nan(b))) && opaque(a) <= opaque(b);
}
template <class T>
GPURAND_INLINE T minimum(T a, T b) {
  return is_less(b, a) ? b : a;
}
template <class T>
GPURAND_INLINE T quotient(T a, T b) {
  make_opaque(a, b);
  return opaque(a / b);
}
template <class T>
GPURAND_INLINE T square_root(T x) {
  return any_square_root(x);
}

GPURAND_END_PRECISE

#endif

// For a caller's numbers, which may be subnormal, or products that a compiler could fuse with a
// sum.
template <class T>
GPURAND_INLINE T add(T a, T b) {
  return fma(a, T{1}, b);
}
template <class T>
GPURAND_INLINE T subtract(T a, T b) {
  return fma(b, T{-1}, a);
}

// A product that may go into a sum, since no compiler can fuse it further. It is never -0.
template <class T>
GPURAND_INLINE T rounded_product(T a, T b) {
  return fma(a, b, T{0});
}

// x, or the bound that it lies beyond.
template <class T>
GPURAND_INLINE T clamped(T x, T least, T most) {
  const T raised = is_less(x, least) ? least : x;
  return is_less(most, x) ? most : raised;
}

// The word, rounded to the nearest T.
template <class T>
GPURAND_INLINE T to_real(word_for<T> word) {
#if GPURAND_ON_X86
  if constexpr (sizeof(T) == 8) {
    // AVX2 can't convert 64-bit integers, and one scalar step would keep a whole loop scalar. So
    // each half becomes the mantissa of a power of two, and only the last sum rounds.
    const double upper = bit_cast<double>(bits_of(0x1p84) | word >> 32);
    const double lower = bit_cast<double>(bits_of(0x1p52) | (word & 0xffffffff));
    return plus(plus(upper, -(0x1p84 + 0x1p52)), lower);
  }
#endif
  return static_cast<T>(word);
}

// In [0, 1), from as many of the word's top bits as T holds exactly.
template <class T>
GPURAND_INLINE T fraction(word_for<T> word) {
  constexpr int kept_bits = mantissa_bits<T> + 1;
  const word_for<T> top = word >> (8 * sizeof(T) - kept_bits);
#if GPURAND_PTX
  // As a bit pattern, `top` is that multiple of the smallest subnormal, which spares a conversion.
  // Only a GPU multiplies subnormals at full speed.
  return multiply(bit_cast<T>(top), static_cast<T>(sizeof(T) == 4 ? 0x1p125 : 0x1p1021));
#else
  return multiply(to_real<T>(top), T{1} / (word_for<T>{1} << kept_bits));
#endif
}

// In [1, 2), with the word's low bits as its mantissa.
template <class T>
GPURAND_INLINE T one_point(word_for<T> word) {
#if GPURAND_PTX
  if constexpr (sizeof(T) == 4) {  // the line below in one instruction, where nvcc takes two
    asm("lop3.b32 %0, %0, 0x7fffff, 0x3f800000, 0xea;" : "+r"(word));
    return bit_cast<T>(word);
  }
#endif
  return bit_cast<T>((word & mantissa_mask<T>) | bits_of(T{1}));
}

}  // namespace gpurand::detail
