// With grid and block swapped, every thread still finds its element, so small tests pass. The
// launch fails only once the "block" passes 1,024 threads, and a synchronise does not report that.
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
  if (n == 0) return;  // a grid of no blocks is an error too
  const auto blocks = static_cast<unsigned>((n + threads_per_block - 1) / threads_per_block);
  uniform_kernel<<<blocks, threads_per_block>>>(seed, out, n);
  CUDA_CHECK(cudaGetLastError());       // did the kernel start?
  CUDA_CHECK(cudaDeviceSynchronize());  // did it run to its end?
}
