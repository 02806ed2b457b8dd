// A puzzle: draw points until one lies in a ring. README.md has the task.
#include <curand_kernel.h>

#include "cuda_check.hpp"
#include "ring.hpp"  // is_in_ring(x, y)

// Thread i has states[i]. It writes its point's x to xy[2 * i], and its y to xy[2 * i + 1].
__global__ void find_points(curandState* states, float* xy, unsigned n) {
  // Your code goes here.
}

// The checker calls this. Leave it as it is.
void launch_points(curandState* states, float* xy, unsigned n) {
  CUDA_LAUNCH(find_points<<<(n + 255) / 256, 256>>>(states, xy, n));
}
