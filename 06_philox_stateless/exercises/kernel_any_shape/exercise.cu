// A puzzle: the same stars for any launch shape. README.md has the task.
#include <gpurand/engine.hpp>

#include "cuda_check.hpp"

// Star i is item i. Its brightness is the first gpurand::uniform<float> that its engine draws.
__global__ void shine(std::uint64_t seed, std::uint64_t stream, float* brightness, unsigned n) {
  // Your code goes here.
}

// The checker calls this, with any numbers of blocks and threads. Leave it as it is.
void launch_shine(std::uint64_t seed, std::uint64_t stream, float* brightness, unsigned n,
                  unsigned blocks, unsigned threads) {
  CUDA_LAUNCH(shine<<<blocks, threads>>>(seed, stream, brightness, n));
}
