// The short lag, 273, is more than the 256 threads. So no word of a round needs another word of the
// same round, and all the threads can work at once. MTGP32 is built on the same idea.
#include "cuda_check.hpp"

inline constexpr unsigned long_lag = 607, short_lag = 273;
inline constexpr unsigned block_size = 256, ring_size = 1024;

__global__ void extend(const unsigned* start, unsigned rounds, unsigned* out) {
  __shared__ unsigned ring[ring_size];  // word k lives at k % ring_size
  for (unsigned k = threadIdx.x; k < long_lag; k += block_size) ring[k] = start[k];
  __syncthreads();

  for (unsigned round = 0; round < rounds; ++round) {
    const unsigned j = round * block_size + threadIdx.x, k = long_lag + j;
    const unsigned word = ring[(k - long_lag) % ring_size] + ring[(k - short_lag) % ring_size];
    // The ring has room for 607 live words and 256 new ones, so this spoils none that is needed.
    ring[k % ring_size] = word;
    out[j] = word;
    __syncthreads();  // the next round reads some of these words
  }
}

void launch_extend(const unsigned* start, unsigned rounds, unsigned* out) {
  CUDA_LAUNCH(extend<<<1, block_size>>>(start, rounds, out));
}
