// A puzzle: four words for the price of one. README.md has the task.
#include <gpurand/philox.hpp>

#include "cuda_check.hpp"

// Writes word i of the stream to out[i], for each i below n. Philox block b has words 4b to 4b + 3.
__global__ void fill(std::uint64_t seed, std::uint64_t stream, unsigned* out, unsigned n) {
  // Your code goes here.
}

// The checker calls this, with any numbers of blocks and threads. Leave it as it is.
void launch_fill(std::uint64_t seed, std::uint64_t stream, unsigned* out, unsigned n,
                 unsigned blocks, unsigned threads) {
  CUDA_LAUNCH(fill<<<blocks, threads>>>(seed, stream, out, n));
}
