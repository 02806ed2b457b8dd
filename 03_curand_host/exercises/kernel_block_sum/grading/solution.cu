// The threads of a block put their hits side by side in shared memory, and add them in a tree. Each
// round folds the upper half of the numbers onto the lower half, so eight rounds add 256 numbers.
#include "../darts.hpp"
#include "cuda_check.hpp"

__global__ void count_hits(const float2* darts, unsigned n, unsigned* hits) {
  __shared__ unsigned sums[block_size];
  const unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;

  // A spare thread can't return, because every thread must reach the barriers. It brings a 0.
  sums[t] = i < n ? is_hit(darts[i]) : 0;
  __syncthreads();

  for (unsigned half = block_size / 2; half > 0; half /= 2) {
    if (t < half) sums[t] += sums[t + half];
    __syncthreads();  // the next round reads what other threads wrote in this one
  }
  if (t == 0) hits[blockIdx.x] = sums[0];
}

void launch_count(const float2* darts, unsigned n, unsigned* hits) {
  CUDA_LAUNCH(count_hits<<<(n + block_size - 1) / block_size, block_size>>>(darts, n, hits));
}
