// The shape that the puzzle's points must lie in.
#pragma once

#include <cuda_runtime.h>

// The ring lies between 0.4 and 0.5 from the centre of the unit square, and covers 28% of it.
inline __host__ __device__ bool is_in_ring(double x, double y) {
  const double squared_distance = (x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5);
  return squared_distance >= 0.4 * 0.4 && squared_distance <= 0.5 * 0.5;
}
