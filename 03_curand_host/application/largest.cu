// Threads combine their values in pairs, round after round, until one value is left. These kernels
// keep the larger of each pair, and a sum has the same shape. The risk is a spare thread that
// returns early, while the others still wait for it.
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "cuda_check.hpp"
#include "largest.hpp"

namespace curand_host {
namespace {

constexpr unsigned threads_per_block = 256;  // a power of two, so that it halves down to 1
constexpr unsigned threads_per_warp = 32;

// [tree]
__global__ void largest_in_block(const float* values, unsigned n, float* largest) {
  __shared__ float cells[threads_per_block];
  const unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  cells[t] = i < n ? values[i] : -INFINITY;  // a spare thread's value can never win
  __syncthreads();
  for (unsigned distance = threads_per_block / 2; distance > 0; distance /= 2) {
    if (t < distance) cells[t] = fmaxf(cells[t], cells[t + distance]);
    __syncthreads();
  }
  if (t == 0) largest[blockIdx.x] = cells[0];
}
// [/tree]

// [shuffles]
__global__ void largest_in_warp(const float* values, unsigned n, float* largest) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x, lane = i % threads_per_warp;
  float mine = i < n ? values[i] : -INFINITY;
  for (unsigned distance = threads_per_warp / 2; distance > 0; distance /= 2) {
    mine = fmaxf(mine, __shfl_down_sync(0xffffffff, mine, distance));
  }
  if (lane == 0) largest[i / threads_per_warp] = mine;
}
// [/shuffles]

unsigned blocks_for(std::size_t n) {
  if (n == 0 || n > INT32_MAX) {
    throw std::invalid_argument("the largest takes 1 to 2^31 - 1 values, not " + std::to_string(n));
  }
  return static_cast<unsigned>((n + threads_per_block - 1) / threads_per_block);
}

// A kernel leaves one value for each block or warp, which is few enough for the CPU.
float finish_on_cpu(const DeviceArray<float>& largest) {
  const std::vector<float> on_host = largest.to_host();
  return *std::max_element(on_host.begin(), on_host.end());
}

}  // namespace

float largest_by_tree(const float* values, std::size_t n) {
  const unsigned blocks = blocks_for(n), count = static_cast<unsigned>(n);
  const DeviceArray<float> largest(blocks);
  CUDA_LAUNCH(largest_in_block<<<blocks, threads_per_block>>>(values, count, largest.data()));
  return finish_on_cpu(largest);
}

float largest_by_shuffles(const float* values, std::size_t n) {
  const unsigned blocks = blocks_for(n), count = static_cast<unsigned>(n);
  const DeviceArray<float> largest(std::size_t{blocks} * (threads_per_block / threads_per_warp));
  CUDA_LAUNCH(largest_in_warp<<<blocks, threads_per_block>>>(values, count, largest.data()));
  return finish_on_cpu(largest);
}

}  // namespace curand_host
