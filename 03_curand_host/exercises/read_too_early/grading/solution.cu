// cuRAND's calls are kernel launches, into the default CUDA stream unless it is told another. Two
// CUDA streams have no order between them, so the reader can run before the writer.
#include <curand.h>

#include "cuda_check.hpp"

__global__ void add(const float* noise, float* values, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) values[i] += noise[i];
}

// Adds uniform noise to n values, n > 0. `noise` is scratch memory that the caller lends.
void add_noise(curandGenerator_t generator, float* noise, float* values, std::size_t n,
               cudaStream_t cuda_stream) {
  // One CUDA stream orders all three: the caller's earlier work, the generator and the addition.
  // Synchronising before and after the generator would also be right, but would stall the host.
  CUDA_CHECK(curandSetStream(generator, cuda_stream));
  CUDA_CHECK(curandGenerateUniform(generator, noise, n));

  constexpr unsigned threads_per_block = 256;
  const auto blocks = static_cast<unsigned>((n + threads_per_block - 1) / threads_per_block);
  add<<<blocks, threads_per_block, 0, cuda_stream>>>(noise, values, n);
  CUDA_CHECK(cudaGetLastError());
}
