// Runs a __host__ __device__ function as many threads: on a GPU if there is one, else in a loop.
#pragma once

#include <cstddef>

#include "cuda_check.hpp"

// cuRAND's device functions are device-only, unless this is defined before curand_kernel.h.
#undef QUALIFIERS
#define QUALIFIERS static __forceinline__ __host__ __device__

namespace course {

bool threads_on_gpu();

template <auto body, class... Arguments>
__global__ void threads_kernel(std::size_t threads, Arguments... arguments) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (thread < threads) body(thread, arguments...);
}

// Calls body(thread, arguments...) for each thread from 0 to threads - 1.
template <auto body, class... Arguments>
void run_threads(std::size_t threads, Arguments... arguments) {
  if (threads == 0) return;
  if (threads_on_gpu()) {
    constexpr unsigned threads_per_block = 256;
    const auto blocks = static_cast<unsigned>((threads - 1) / threads_per_block + 1);
    threads_kernel<body><<<blocks, threads_per_block>>>(threads, arguments...);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());
    return;
  }
  // A GPU promises no order, so an answer that relies on one should fail here too.
  for (std::size_t pair = threads / 2; pair > 0; --pair) body(2 * pair - 1, arguments...);
  for (std::size_t thread = 0; thread < threads; thread += 2) body(thread, arguments...);
}

}  // namespace course
