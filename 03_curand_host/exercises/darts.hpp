// What the two puzzles about sums share.
#pragma once

#include <cuda_runtime.h>

inline constexpr unsigned block_size = 256, threads_per_warp = 32;

// A float2 is a pair of floats, x and y.
// 1 if the dart lies in the quarter circle, and otherwise 0. In doubles the squares are exact, so a
// CPU and a card agree about every dart.
inline __host__ __device__ unsigned is_hit(float2 dart) {
  const double x = dart.x, y = dart.y;
  return x * x + y * y < 1 ? 1 : 0;
}
