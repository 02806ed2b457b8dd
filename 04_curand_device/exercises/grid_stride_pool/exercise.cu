// The output repeats like wallpaper. README.md has the task.
#include <curand_kernel.h>

#include "cuda_check.hpp"

constexpr unsigned threads_per_block = 256;

unsigned blocks_for(std::size_t threads) {
  return static_cast<unsigned>((threads + threads_per_block - 1) / threads_per_block);
}

__global__ void set_up_kernel(curandState* states, std::uint64_t seed) {
  const std::size_t s = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  curand_init(seed, s, 0, &states[s]);
}

__global__ void fill_kernel(curandState* states, std::size_t pool_size, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  curandState state = states[i % pool_size];
  out[i] = curand_uniform(&state);
}

void set_up_pool(curandState* states, std::size_t pool_size, std::uint64_t seed) {
  set_up_kernel<<<blocks_for(pool_size), threads_per_block>>>(states, seed);
  CUDA_CHECK(cudaGetLastError());
}

void fill_from_pool(curandState* states, std::size_t pool_size, float* out, std::size_t n) {
  if (n == 0) return;
  fill_kernel<<<blocks_for(n), threads_per_block>>>(states, pool_size, out, n);
  CUDA_CHECK(cudaGetLastError());
}
