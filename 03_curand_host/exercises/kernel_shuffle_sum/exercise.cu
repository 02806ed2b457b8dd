// A puzzle: a warp adds up its hits with shuffles. README.md has the task.
#include "../darts.hpp"  // is_hit(dart) is 1 or 0, and block_size is 256
#include "cuda_check.hpp"

// Block b adds its hits to hits[b], which starts at 0. Thread i of the grid has darts[i].
__global__ void count_hits(const float2* darts, unsigned n, unsigned* hits) {
  // Your code goes here.
}

// The checker calls this. Leave it as it is.
void launch_count(const float2* darts, unsigned n, unsigned* hits) {
  CUDA_LAUNCH(count_hits<<<(n + block_size - 1) / block_size, block_size>>>(darts, n, hits));
}
