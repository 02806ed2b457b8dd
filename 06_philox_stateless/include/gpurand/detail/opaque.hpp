// Keeps the -ffast-math of gcc and clang away from the library's arithmetic.
//
// That flag lets a compiler regroup sums, split a fused multiply-add, estimate a quotient, and
// assume that no value is NaN or infinite. It can do none of this to values that it knows nothing
// about. So in such a file, each operation passes its operands and its result through an empty
// piece of assembly. That costs no instruction, but the loop around it is not vectorised.
#pragma once

#include "portability.hpp"

namespace gpurand::detail {

template <class T>
GPURAND_INLINE T opaque(T x) {
#if GPURAND_FAST_MATH
  if constexpr (std::is_floating_point_v<T>) {
    asm("" : GPURAND_FLOAT_REGISTER(x));
  } else {
    asm("" : GPURAND_WORD_REGISTER(x));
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
