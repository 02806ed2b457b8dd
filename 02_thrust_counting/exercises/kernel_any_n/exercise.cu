// A puzzle: an array of any size. README.md has the task.
#include <thrust/random.h>

#include "cuda_check.hpp"

// Writes word i of thrust::minstd_rand, with this seed, to out[i], for each i below n.
__global__ void fill(unsigned seed, unsigned* out, unsigned n) {
  // Your code goes here.
}

// The checker calls this. Leave it as it is.
void launch_fill(unsigned seed, unsigned* out, unsigned n, unsigned threads_per_block) {
  const unsigned blocks = (n + threads_per_block - 1) / threads_per_block;  // rounded up
  CUDA_LAUNCH(fill<<<blocks, threads_per_block>>>(seed, out, n));
}
