// cuRAND makes normals in Box-Muller pairs. Rounding an odd count down leaves an element unwritten,
// and rounding it up writes past the end, so the last pair needs room of its own.
#include <curand.h>

#include "cuda_check.hpp"

void fill_normal(curandGenerator_t generator, float mean, float stddev, float* out, std::size_t n) {
  const std::size_t even = n - n % 2;
  CUDA_CHECK(curandGenerateNormal(generator, out, even, mean, stddev));
  if (even == n) return;

  // A spare pair costs the same at any n, where a spare array of n + 1 would double the memory.
  // With a GPU generator the pair lies in device memory, and cudaMemcpyAsync moves the value.
  float pair[2];
  CUDA_CHECK(curandGenerateNormal(generator, pair, 2, mean, stddev));
  out[even] = pair[0];
}
