// Stands in a lab's skeleton for a function's missing body.
#pragma once

#include <cuda_runtime.h>

namespace course {

struct NotWritten {
  const char* function;
};

// Fails the check that reaches it. It takes the function's parameters only so that the compiler
// does not warn that they are unused. A card can't throw, so there the check fails on the values.
template <class... Parameters>
__host__ __device__ void not_written([[maybe_unused]] const char* function,
                                     const Parameters&... /*unused*/) {
#if !defined(__CUDA_ARCH__) || defined(COURSE_PRACTICE_GPU)
  throw NotWritten{function};
#endif
}

}  // namespace course
