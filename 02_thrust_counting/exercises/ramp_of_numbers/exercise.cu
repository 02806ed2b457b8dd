// The random array is a straight line. README.md has the task.
#include <thrust/random.h>

#include <cstdint>

#include "threads.cuh"

// What a functor for thrust::transform computes from a counting iterator's `index`.
__host__ __device__ float uniform_at(std::uint32_t seed, std::size_t index) {
  thrust::default_random_engine engine(static_cast<std::uint32_t>(seed + index));
  return thrust::uniform_real_distribution<float>(0, 1)(engine);
}

// The checker's way in. Leave the rest as it is.
__host__ __device__ void fill_element(std::size_t index, std::uint32_t seed, float* out) {
  out[index] = uniform_at(seed, index);
}

void fill_uniform(std::uint32_t seed, float* out, std::size_t n) {
  course::run_threads<fill_element>(n, seed, out);
}
