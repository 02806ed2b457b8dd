// A puzzle: one number for each thread. README.md has the task.
#include <thrust/random.h>

#include "cuda_check.hpp"

// Thread t writes word t of thrust::minstd_rand, with this seed, to out[t].
__global__ void fill(unsigned seed, unsigned* out) {
  // Your code goes here.
}

// The checker calls this. Leave it as it is.
void launch_fill(unsigned seed, unsigned* out, unsigned threads) {
  CUDA_LAUNCH(fill<<<1, threads>>>(seed, out));
}
