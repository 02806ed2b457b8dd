// A puzzle: count the sums of two dice. README.md has the task.
#include <thrust/random.h>

#include "cuda_check.hpp"

// Turns a word of thrust::minstd_rand into a face from 1 to 6.
__device__ unsigned face(unsigned word) { return word % 6 + 1; }

// Throw i takes words 2i and 2i + 1, and adds 1 to counts[the sum of their faces].
__global__ void throw_dice(unsigned seed, unsigned throws, unsigned* counts) {
  // Your code goes here.
}

// The checker calls this. Leave it as it is.
void launch_throws(unsigned seed, unsigned throws, unsigned* counts) {
  CUDA_LAUNCH(throw_dice<<<(throws + 255) / 256, 256>>>(seed, throws, counts));
}
