// Many draws a thread, from a state used where it lies and from a local copy. The copy stays in
// registers for the whole loop. In place, the compiler has to assume that a store to `out` may
// touch the state, and goes to memory at every draw.
// Run it alone: ./course run 04 --step 3
#include "curand_device.hpp"

namespace curand_device {
namespace {

// [kernels]
__global__ void draw_in_place(Xorwow* states, std::size_t count, float* out, std::size_t n) {
  const std::size_t id = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (id >= count) return;
  for (std::size_t i = id; i < n; i += count) out[i] = curand_uniform(&states[id]);
}

__global__ void draw_from_copy(Xorwow* states, std::size_t count, float* out, std::size_t n) {
  const std::size_t id = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (id >= count) return;
  Xorwow state = states[id];
  for (std::size_t i = id; i < n; i += count) out[i] = curand_uniform(&state);
  states[id] = state;
}
// [/kernels]

}  // namespace

void fill_in_place(Xorwow* states, std::size_t count, float* out, std::size_t n,
                   cudaStream_t cuda_stream) {
  const unsigned blocks = blocks_for(require_states(count));
  CUDA_LAUNCH(draw_in_place<<<blocks, threads_per_block, 0, cuda_stream>>>(states, count, out, n));
}

void fill_local_copy(Xorwow* states, std::size_t count, float* out, std::size_t n,
                     cudaStream_t cuda_stream) {
  const unsigned blocks = blocks_for(require_states(count));
  CUDA_LAUNCH(draw_from_copy<<<blocks, threads_per_block, 0, cuda_stream>>>(states, count, out, n));
}

}  // namespace curand_device
