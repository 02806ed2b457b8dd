// Launches a function that does one thread's work as a kernel.
#pragma once

#include <cstddef>

#include "cuda_check.hpp"

// cuRAND's device functions are device-only, unless this is defined before curand_kernel.h.
#undef QUALIFIERS
#define QUALIFIERS static __forceinline__ __host__ __device__

namespace course {

template <auto body, class... Arguments>
__global__ void kernel_of(Arguments... arguments) {
  body(std::size_t{blockIdx.x} * blockDim.x + threadIdx.x, arguments...);
}

// Calls body(thread, arguments...) for each thread from 0 to threads - 1, and does not wait.
template <auto body, class... Arguments>
void launch_threads(std::size_t threads, Arguments... arguments) {
  if (threads == 0) return;
  // The grid has no thread to spare, so every thread of a block reaches a barrier in `body`.
  unsigned threads_per_block = 256;
  while (threads % threads_per_block != 0) --threads_per_block;
  const auto blocks = static_cast<unsigned>(threads / threads_per_block);
  const auto your_kernel = kernel_of<body, Arguments...>;  // a finding calls it by this name
  CUDA_LAUNCH(your_kernel<<<blocks, threads_per_block>>>(arguments...));
}

template <auto body, class... Arguments>
void run_threads(std::size_t threads, Arguments... arguments) {
  launch_threads<body>(threads, arguments...);
  CUDA_CHECK(cudaDeviceSynchronize());
}

}  // namespace course
