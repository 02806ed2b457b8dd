// threadIdx.x starts again from 0 in every block. A thread's number in the whole grid is its own
// number plus the threads of all the blocks before its own.
#include <thrust/random.h>

#include "cuda_check.hpp"

__global__ void fill(unsigned seed, unsigned* out, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;  // the last block has threads to spare
  thrust::minstd_rand engine(seed);
  engine.discard(i);
  out[i] = engine();
}

void launch_fill(unsigned seed, unsigned* out, unsigned n, unsigned threads_per_block) {
  const unsigned blocks = (n + threads_per_block - 1) / threads_per_block;
  CUDA_LAUNCH(fill<<<blocks, threads_per_block>>>(seed, out, n));
}
