// The policy that sends a Thrust algorithm to the GPU, in the caller's CUDA stream, without
// waiting.
#pragma once

#include <thrust/execution_policy.h>
#include <thrust/system/cuda/execution_policy.h>

namespace thrust_counting {

inline auto gpu_policy(cudaStream_t cuda_stream) {
  // Thrust would take an earlier error of the caller's, such as a failed cudaMalloc, for its own.
  cudaGetLastError();
  return thrust::cuda::par_nosync.on(cuda_stream);
}

}  // namespace thrust_counting
