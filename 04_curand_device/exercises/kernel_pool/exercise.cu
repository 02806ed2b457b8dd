// A puzzle: a small pool of states fills a large array. README.md has the task.
#include <curand_kernel.h>

#include "cuda_check.hpp"

// Fills out[0] to out[n - 1] with fresh words from curand(). Thread s has states[s].
__global__ void fill(curandState* states, unsigned pool_size, unsigned* out, unsigned n) {
  // Your code goes here.
}

// The checker calls this, with a pool_size that is a multiple of 256. Leave it as it is.
void launch_fill(curandState* states, unsigned pool_size, unsigned* out, unsigned n) {
  CUDA_LAUNCH(fill<<<pool_size / 256, 256>>>(states, pool_size, out, n));
}
