// Makes cuRAND's names for its pseudo-random states, struct tags too, mean gpurand::state. Include
// it in place of curand_kernel.h. See docs/coming-from-curand.md.
#pragma once

#if defined(CURAND_KERNEL_H_)
#error "gpurand/curand_port_names.hpp takes the place of curand_kernel.h, so it must come first."
#endif
#define CURAND_KERNEL_H_  // the guard of that header, which is thus empty from here on

#include "curand_port.hpp"
#include "detail/curand_parts.hpp"

// curand_kernel.h brings the host calls along. A test on a CPU may have no toolkit.
#if __has_include(<cuda_runtime.h>)
#include <curand.h>
#endif

struct curandStateXORWOW : gpurand::state {};
struct curandStateMRG32k3a : gpurand::state {};
struct curandStatePhilox4_32_10 : gpurand::state {};

using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStateXORWOW_t = curandStateXORWOW;
using curandStateMRG32k3a_t = curandStateMRG32k3a;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

// As in cuRAND, one seed gives each kind of state numbers of its own. The seeds are XORed with
// "MRG32k3a" and "Philox32" in ASCII.
GPURAND_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStateMRG32k3a* state) {
  gpurand::curand_init(seed ^ 0x4d524733326b3361, subsequence, offset, state);
}
GPURAND_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStatePhilox4_32_10* state) {
  gpurand::curand_init(seed ^ 0x5068696c6f783332, subsequence, offset, state);
}
