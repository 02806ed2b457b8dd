// It is the same tree as in shared memory, but the numbers stay in the threads' registers. A
// shuffle hands one over and waits for the warp, so no barrier is needed.
#include "../darts.hpp"
#include "cuda_check.hpp"

constexpr unsigned whole_warp = 0xffffffff;  // a bit for each of the 32 lanes

__global__ void count_hits(const float2* darts, unsigned n, unsigned* hits) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;

  // The mask promises that all 32 lanes come, so a spare thread stays, and brings a 0.
  unsigned sum = i < n ? is_hit(darts[i]) : 0;
  for (unsigned half = 16; half > 0; half /= 2) sum += __shfl_down_sync(whole_warp, sum, half);

  // Only lane 0 has the whole sum. The block's eight warps meet at one count, hence the atomic.
  if (threadIdx.x % 32 == 0) atomicAdd(&hits[blockIdx.x], sum);
}

void launch_count(const float2* darts, unsigned n, unsigned* hits) {
  CUDA_LAUNCH(count_hits<<<(n + block_size - 1) / block_size, block_size>>>(darts, n, hits));
}
