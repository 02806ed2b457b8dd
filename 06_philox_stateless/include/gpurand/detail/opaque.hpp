// Keeps a host compiler's -ffast-math away from the library's arithmetic.
//
// That flag lets a compiler regroup sums, split a fused multiply-add, estimate a quotient, and
// assume that no value is NaN or infinite. It can do none of this to values that it knows nothing
// about. So in such a file, each operation passes its operands and its result through an empty
// piece of assembly. That costs no instruction, but the loop around it is not vectorised.
#pragma once

#include "portability.hpp"

#if !defined(__CUDA_ARCH__) && \
    (__FINITE_MATH_ONLY__ || (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0))
#define GPURAND_FAST_MATH 1
#else
#define GPURAND_FAST_MATH 0
#endif

// clang has no macro for some parts of that flag, but a pragma turns them off. An older clang
// obeys it for a call only inside a conversion, and outside a template. So GPURAND_PRECISE_CALL
// adds two conversions that cancel.
#if defined(__clang__) && (defined(__x86_64__) || __clang_major__ >= 16)
#define GPURAND_BEGIN_PRECISE _Pragma("float_control(precise, on, push)")
#define GPURAND_END_PRECISE _Pragma("float_control(pop)")
#define GPURAND_PRECISE_CALL(call) static_cast<decltype(call)>(static_cast<long double>(call))
#else
#define GPURAND_BEGIN_PRECISE
#define GPURAND_END_PRECISE
#define GPURAND_PRECISE_CALL(call) call
#endif

#if defined(__x86_64__)
#define GPURAND_FLOAT_REGISTER "+x"
#elif defined(__aarch64__)
#define GPURAND_FLOAT_REGISTER "+w"
#else
#define GPURAND_FLOAT_REGISTER "+m"
#endif

namespace gpurand::detail {

template <class T>
GPURAND_INLINE T opaque(T x) {
#if GPURAND_FAST_MATH
  if constexpr (std::is_floating_point_v<T>) {
    asm("" : GPURAND_FLOAT_REGISTER(x));
  } else {
    asm("" : "+r"(x));
  }
#endif
  return x;
}

// Together, or else a divisor that several quotients share would become a reciprocal.
template <class T>
GPURAND_INLINE void make_opaque([[maybe_unused]] T& a, [[maybe_unused]] T& b) {
#if GPURAND_FAST_MATH
  asm("" : GPURAND_FLOAT_REGISTER(a), GPURAND_FLOAT_REGISTER(b));
#endif
}

}  // namespace gpurand::detail
