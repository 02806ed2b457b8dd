// Element i is computed from (seed, stream, index + i), so there is no state to allocate, set up,
// load or store, and it doesn't matter which thread does it. This plain form uses one word of each
// block and throws three away; step 3 gives the same numbers without the waste.
// Run it alone: ./course run 06 --step 2
#include "cuda_check.hpp"
#include "gpurand/distributions.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {

// [kernel]
__global__ void fill_from_counter(gpurand::position at, float* out, std::size_t n) {
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += threads) {
    out[i] = gpurand::value_at({at.seed, at.stream, at.index + i}, gpurand::uniform<float>());
  }
}
// [/kernel]

void counter_fill(gpurand::position at, float* out, std::size_t n, LaunchShape shape,
                  cudaStream_t cuda_stream) {
  require_within_stream(at, n);
  CUDA_LAUNCH(fill_from_counter<<<shape.blocks, shape.threads, 0, cuda_stream>>>(at, out, n));
}

}  // namespace philox_stateless
