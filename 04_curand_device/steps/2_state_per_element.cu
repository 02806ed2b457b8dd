// One state for every element: copy it, draw, write it back. It is the pattern of most tutorials,
// and its numbers don't depend on the launch. But it keeps 48 bytes for each 4 that it gives, and
// without the write-back every fill repeats the first.
// Run it alone: ./course run 04 --step 2
#include "curand_device.hpp"

namespace curand_device {
namespace {

// [kernel]
__global__ void draw_one_each(Xorwow* states, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  Xorwow state = states[i];
  out[i] = curand_uniform(&state);
  states[i] = state;  // the next launch goes on from here
}
// [/kernel]

}  // namespace

StatePerElement::StatePerElement(std::uint64_t seed, std::size_t size) : states_(size) {
  init_per_state(seed, states_.data(), size);
  CUDA_CHECK(cudaStreamSynchronize(nullptr));  // a fill may come on any CUDA stream
}

void StatePerElement::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  if (n > states_.size()) {
    throw std::out_of_range(std::to_string(n) + " elements need a state each, and there are " +
                            std::to_string(states_.size()));
  }
  if (n == 0) return;
  order_.wait(cuda_stream);  // for the last fill, even if that went to another CUDA stream
  CUDA_LAUNCH(
      draw_one_each<<<blocks_for(n), threads_per_block, 0, cuda_stream>>>(states_.data(), out, n));
  order_.record(cuda_stream);
}

}  // namespace curand_device
