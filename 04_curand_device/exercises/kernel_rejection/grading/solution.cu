// Nobody knows beforehand how many numbers a thread will need. That is no trouble, because each
// thread has a subsequence of its own, and its state remembers how far it got.
#include <curand_kernel.h>

#include "cuda_check.hpp"
#include "ring.hpp"

__global__ void find_points(curandState* states, float* xy, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  curandState state = states[i];
  float x = 0, y = 0;
  do {
    // A miss throws away both numbers. Keeping x would make every x equally likely, although the
    // ring has far more room near its left and right edges.
    x = curand_uniform(&state);
    y = curand_uniform(&state);
  } while (!is_in_ring(x, y));
  xy[2 * i] = x;
  xy[2 * i + 1] = y;
  states[i] = state;
}

void launch_points(curandState* states, float* xy, unsigned n) {
  CUDA_LAUNCH(find_points<<<(n + 255) / 256, 256>>>(states, xy, n));
}
