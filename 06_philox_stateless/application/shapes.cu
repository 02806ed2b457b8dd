// From uniform to any shape: four ways to turn uniform numbers into numbers of another law. Each
// sampler draws what it needs from an engine, and runs on the GPU and on the CPU. They are written
// to be read: logf and cosf round differently on the two, and 24-bit uniforms cut far tails short.
#include <cmath>

#include "cuda_check.hpp"
#include "gpurand/engine.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

constexpr unsigned threads_per_block = 256;
constexpr float pi = 3.14159265f;

// [inverse_cdf]
__host__ __device__ float uniform(gpurand::engine& random) {
  return random.draw(gpurand::uniform<float>());  // in [0, 1)
}

// The share of exponential values below x is u = 1 - exp(-x). Draw u, and solve for x.
__host__ __device__ float exponential(gpurand::engine& random) {
  const float u = uniform(random);
  return -logf(1 - u);  // u is never 1, so this is never the log of 0
}
// [/inverse_cdf]

// [box_muller]
// Two normal values are a point in the plane. Draw its distance and its direction, and take its x.
__host__ __device__ float normal(gpurand::engine& random) {
  const float distance = sqrtf(2 * exponential(random));
  const float angle = 2 * pi * uniform(random);
  return distance * cosf(angle);  // distance * sinf(angle) would be a second normal value
}
// [/box_muller]

// [rejection]
// Throw darts at the unit square until one lands under the arch y = 4x(1 - x), and take its x.
// Where the arch is twice as high, twice as many darts count. Two darts in three land under it.
__host__ __device__ float under_the_arch(gpurand::engine& random) {
  while (true) {
    const float x = uniform(random);
    const float y = uniform(random);
    if (y < 4 * x * (1 - x)) return x;
  }
}
// [/rejection]

// [alias]
// The table has a column for each face of the die. A column holds its own face, and is topped up
// with one other face, its alias. Choose a column fairly, and then choose one of its two faces.
__host__ __device__ unsigned roll(gpurand::engine& random, const AliasTable& table) {
  const unsigned column = random.draw(gpurand::below(faces));  // from 0 to faces - 1
  const bool own_face = uniform(random) < table.own_share[column];
  const unsigned face = own_face ? column : table.alias[column];
  return face + 1;  // a die counts from 1
}
// [/alias]

__host__ __device__ float sample(Shape shape, const AliasTable& table, gpurand::position at,
                                 std::uint32_t item) {
  gpurand::engine random(at.seed, at.stream, item);
  if (shape == Shape::exponential) return exponential(random);
  if (shape == Shape::normal) return normal(random);
  if (shape == Shape::arch) return under_the_arch(random);
  return static_cast<float>(roll(random, table));
}

__global__ void sample_all(Shape shape, AliasTable table, gpurand::position at, float* out,
                           std::uint32_t n) {
  const std::uint32_t item = blockIdx.x * blockDim.x + threadIdx.x;
  if (item < n) out[item] = sample(shape, table, at, item);
}

}  // namespace

void sample_on_gpu(Shape shape, const AliasTable& table, gpurand::position at, float* out,
                   std::uint32_t n, cudaStream_t cuda_stream) {
  if (n == 0) return;
  const unsigned blocks = (n - 1) / threads_per_block + 1;
  CUDA_LAUNCH(sample_all<<<blocks, threads_per_block, 0, cuda_stream>>>(shape, table, at, out, n));
}

std::vector<float> sample_on_cpu(Shape shape, const AliasTable& table, gpurand::position at,
                                 std::uint32_t n) {
  std::vector<float> values(n);
  for (std::uint32_t item = 0; item < n; ++item) values[item] = sample(shape, table, at, item);
  return values;
}

}  // namespace philox_stateless
