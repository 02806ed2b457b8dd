// A puzzle: a generator that a whole block shares. README.md has the task.
#include "cuda_check.hpp"

// Word k is the sum of word k - long_lag and word k - short_lag.
inline constexpr unsigned long_lag = 607, short_lag = 273;
inline constexpr unsigned block_size = 256, ring_size = 1024;

// `start` holds words 0 to 606. The block makes 256 new words in each round, and writes word
// 607 + j to out[j].
__global__ void extend(const unsigned* start, unsigned rounds, unsigned* out) {
  // Your code goes here.
}

// The checker calls this. Leave it as it is.
void launch_extend(const unsigned* start, unsigned rounds, unsigned* out) {
  CUDA_LAUNCH(extend<<<1, block_size>>>(start, rounds, out));
}
