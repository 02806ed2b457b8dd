// A stand-in for the device calls of cuRAND. The names are cuRAND's, so a program needs no change.
// docs/curand-stand-in.md says what each state gives. Read on in detail/curand_states.hpp.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "curand.h"

#if defined(CURAND_PHILOX4X32_X__H_)
#error \
    "NVIDIA's curand_philox4x32_x.h came before gpurand's curand_kernel.h. Include it afterwards."
#endif

// Programs rely on cuRAND's header for these.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <math.h>
#include <stdlib.h>
#include <string.h>
// NOLINTEND(modernize-deprecated-headers)

// cuRAND's header gets along with macros of these names, so ours must too.
#pragma push_macro("A")
#pragma push_macro("B")
#pragma push_macro("real")
#undef A
#undef B
#undef real
#include "../detail/curand_calls.hpp"
#include "../detail/curand_parts.hpp"
#pragma pop_macro("real")
#pragma pop_macro("B")
#pragma pop_macro("A")

// cuRAND's manual leaves these out, but programs use them to draw without a state.
GPURAND_INLINE uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
  const gpurand::block words =
      gpurand::philox4x32<>({counter.x, counter.y, counter.z, counter.w}, {key.x, key.y});
  return {words.x, words.y, words.z, words.w};
}
// NOLINTBEGIN(bugprone-reserved-identifier)
GPURAND_INLINE float _curand_uniform(unsigned word) {
  return gpurand::detail::stand_in::middle_of<float>(word);
}
GPURAND_INLINE float2 _curand_box_muller(unsigned first, unsigned second) {
  const gpurand::normal<float> standard;
  return {standard({first, second, 0, 0}, 0), standard({first, second, 0, 0}, 1)};
}
// NOLINTEND(bugprone-reserved-identifier)
#define CURAND_2POW32_INV 0x1p-32f
#define CURAND_2POW32_INV_DOUBLE 0x1p-32

// The threads of a block share one MTGP32 state, which no state of ours can do.
#define GPURAND_NO_MTGP32 \
  _Pragma("GCC error \"gpurand has no MTGP32 state: give each thread a curandState\"")
#define curandStateMtgp32 GPURAND_NO_MTGP32 curandStateMtgp32
#define curandStateMtgp32_t GPURAND_NO_MTGP32 curandStateMtgp32_t
#define mtgp32_kernel_params GPURAND_NO_MTGP32 mtgp32_kernel_params
#define mtgp32_kernel_params_t GPURAND_NO_MTGP32 mtgp32_kernel_params_t

#endif
