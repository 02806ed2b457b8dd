// The fused multiply-add, which is a b + c with one rounding, alone and in a polynomial.
//
// Not every x86 CPU has this instruction. So without -mfma, a compiler calls the C library for each
// one, and those calls take most of a normal's time. Instead we ask the CPU when the program runs,
// and write the instruction by hand. Both ways round once, so they give the same bits.
#pragma once

#include "opaque.hpp"

namespace gpurand::detail {

#if GPURAND_PTX

struct plain_fma {
  GPURAND_INLINE static float of(float a, float b, float c) {
    asm("fma.rn.f32 %0, %0, %1, %2;" : "+f"(a) : "f"(b), "f"(c));
    return a;
  }
  GPURAND_INLINE static double of(double a, double b, double c) { return __fma_rn(a, b, c); }
};

#else

GPURAND_BEGIN_PRECISE

// The built-in functions, because <cmath>'s are compiled with the caller's flags.
struct plain_fma {
  GPURAND_INLINE static float of(float a, float b, float c) {
    return opaque(GPURAND_PRECISE_CALL(__builtin_fmaf(opaque(a), opaque(b), opaque(c))));
  }
  GPURAND_INLINE static double of(double a, double b, double c) {
    return opaque(GPURAND_PRECISE_CALL(__builtin_fma(opaque(a), opaque(b), opaque(c))));
  }
};

GPURAND_END_PRECISE

#endif

#if GPURAND_ON_X86 && GPURAND_FMA_AT_RUN_TIME

// Volatile, or a compiler could run the instruction before it has asked the CPU. The braces hold
// the operands in AT&T's order, and then in Intel's.
struct fma_by_hand {
  GPURAND_INLINE static float of(float a, float b, float c) {
    asm volatile("vfmadd213ss {%2, %1, %0|%0, %1, %2}" : "+x"(a) : "x"(b), "x"(c));
    return a;
  }
  GPURAND_INLINE static double of(double a, double b, double c) {
    asm volatile("vfmadd213sd {%2, %1, %0|%0, %1, %2}" : "+x"(a) : "x"(b), "x"(c));
    return a;
  }
};

// No compiler vectorises assembly, so a function whose target attribute has the instruction must
// not get ours. No macro shows such an attribute. But only such a function can inline this one, and
// so only there does its result become a constant.
[[gnu::target("fma"), gnu::const]] inline int negated_with_fma(int x) noexcept { return -x; }

// The CPU's answer is one bit in memory. Until start-up code has set it, we take the plain way.
GPURAND_INLINE bool needs_fma_by_hand() {
  const int probe = negated_with_fma(1);
  return !__builtin_constant_p(probe) && __builtin_expect(__builtin_cpu_supports("fma") != 0, 1);
}

#endif

template <class Fma, class T, class... Higher>
GPURAND_INLINE T horner([[maybe_unused]] T x, T c0, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return c0;
  } else {
    return Fma::of(horner<Fma>(x, higher...), x, c0);
  }
}

// c0 + c1 x + c2 x^2 + ..., by Horner's rule. It asks the CPU once for all of its steps.
template <class T, class... Higher>
GPURAND_INLINE T polynomial(T x, T c0, Higher... higher) {
#if GPURAND_ON_X86 && GPURAND_FMA_AT_RUN_TIME
  if (needs_fma_by_hand()) return horner<fma_by_hand>(x, c0, higher...);
#endif
  return horner<plain_fma>(x, c0, higher...);
}

GPURAND_INLINE float fma(float a, float b, float c) { return polynomial(b, c, a); }
GPURAND_INLINE double fma(double a, double b, double c) { return polynomial(b, c, a); }

}  // namespace gpurand::detail
