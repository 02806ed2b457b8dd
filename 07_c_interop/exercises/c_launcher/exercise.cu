// The kernel is finished, and its launcher is not. README.md has the task.
#include <cuda_runtime.h>

#include <gpurand/distributions.hpp>

enum Status { status_ok = 0, status_bad_argument = 1, status_cuda_error = 2 };

constexpr unsigned threads_per_block = 256;

__global__ void zero_share_kernel(std::uint64_t seed, std::uint64_t stream, float p, float* values,
                                  std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n && gpurand::value_at({seed, stream, i}, gpurand::bernoulli(p))) values[i] = 0;
}

// `cuda_stream` is a cudaStream_t, passed as void* so that the C caller needs no CUDA header.
int zero_share(std::uint64_t seed, std::uint64_t* next_stream, float p, float* values,
               std::size_t n, void* cuda_stream) {
  zero_share_kernel<<<1, threads_per_block, 0, static_cast<cudaStream_t>(cuda_stream)>>>(
      seed, *next_stream, p, values, n);
  return status_ok;
}
