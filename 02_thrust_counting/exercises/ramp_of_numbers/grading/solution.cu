// An engine's first output is a simple function of its seed, here 48271 * seed mod (2^31 - 1), so
// seeds in a row give outputs in a row. Only the numbers along one sequence look independent.
#include <thrust/random.h>

#include <cstdint>

#include "threads.cuh"

// What a functor for thrust::transform computes from a counting iterator's `index`.
__host__ __device__ float uniform_at(std::uint32_t seed, std::size_t index) {
  // All elements share one sequence, and each jumps to its own place in it. The array is then
  // exactly what a serial loop over one engine gives.
  thrust::default_random_engine engine(seed);
  engine.discard(index);
  return thrust::uniform_real_distribution<float>(0, 1)(engine);
}

// The checker's way in. Leave the rest as it is.
__host__ __device__ void fill_element(std::size_t index, std::uint32_t seed, float* out) {
  out[index] = uniform_at(seed, index);
}

void fill_uniform(std::uint32_t seed, float* out, std::size_t n) {
  course::run_threads<fill_element>(n, seed, out);
}
