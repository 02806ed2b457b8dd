// A large fill writes nothing, and says nothing. README.md has the task.
#include <curand_kernel.h>

#include "cuda_check.hpp"

__global__ void uniform_kernel(std::uint64_t seed, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  curandStatePhilox4_32_10_t state;
  curand_init(seed, i, 0, &state);
  out[i] = curand_uniform(&state);
}

void fill_uniform(std::uint64_t seed, float* out, std::size_t n, unsigned threads_per_block) {
  const auto blocks = static_cast<unsigned>((n + threads_per_block - 1) / threads_per_block);
  uniform_kernel<<<threads_per_block, blocks>>>(seed, out, n);
  CUDA_CHECK(cudaDeviceSynchronize());
}
