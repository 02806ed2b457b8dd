// Every thread runs the same lines, and only threadIdx.x tells the threads apart. Here it chooses
// both the place in the sequence and the place in the array.
#include <thrust/random.h>

#include "cuda_check.hpp"

__global__ void fill(unsigned seed, unsigned* out) {
  const unsigned t = threadIdx.x;
  thrust::minstd_rand engine(seed);  // a local variable, so each thread has its own
  engine.discard(t);                 // jump over the words of threads 0 to t - 1
  out[t] = engine();
}

void launch_fill(unsigned seed, unsigned* out, unsigned threads) {
  CUDA_LAUNCH(fill<<<1, threads>>>(seed, out));
}
