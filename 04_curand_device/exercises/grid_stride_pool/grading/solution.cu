// A state belongs to one thread at a time. So the pool sets the number of threads, and each thread
// loops over its share of the elements: memory and set-up no longer grow with n.
#include <curand_kernel.h>

#include "cuda_check.hpp"

constexpr unsigned threads_per_block = 256;

unsigned blocks_for(std::size_t threads) {
  return static_cast<unsigned>((threads + threads_per_block - 1) / threads_per_block);
}

__global__ void set_up_kernel(curandState* states, std::size_t pool_size, std::uint64_t seed) {
  const std::size_t s = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (s >= pool_size) return;  // the grid is rounded up to whole blocks
  curand_init(seed, s, 0, &states[s]);
}

__global__ void fill_kernel(curandState* states, std::size_t pool_size, float* out, std::size_t n) {
  const std::size_t s = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (s >= pool_size) return;

  // The state crosses global memory twice, however many numbers it makes. With a stride of the
  // pool's size, neighbouring threads write neighbouring elements, so the stores coalesce.
  curandState state = states[s];
  for (std::size_t i = s; i < n; i += pool_size) out[i] = curand_uniform(&state);
  states[s] = state;
}

void set_up_pool(curandState* states, std::size_t pool_size, std::uint64_t seed) {
  set_up_kernel<<<blocks_for(pool_size), threads_per_block>>>(states, pool_size, seed);
  CUDA_CHECK(cudaGetLastError());
}

void fill_from_pool(curandState* states, std::size_t pool_size, float* out, std::size_t n) {
  if (n == 0) return;
  fill_kernel<<<blocks_for(pool_size), threads_per_block>>>(states, pool_size, out, n);
  CUDA_CHECK(cudaGetLastError());
}
