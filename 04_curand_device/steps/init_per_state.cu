// The set-up kernel: thread i makes state i with curand_init. For XORWOW and MRG32k3a that is a
// jump from the start of the sequence, which costs as much as thousands of draws. Run it once, and
// keep the states.
#include "curand_device.hpp"

namespace curand_device {
namespace {

// [kernel]
template <class State>
__global__ void init_states(std::uint64_t seed, State* states, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;  // the last block has threads to spare
  State state;
  curand_init(seed, /*subsequence=*/i, /*offset=*/0, &state);
  states[i] = state;
}
// [/kernel]

}  // namespace

template <class State>
void init_per_state(std::uint64_t seed, State* states, std::size_t n, cudaStream_t cuda_stream) {
  require_sound_seed<State>(seed);
  if (n == 0) return;  // a launch of no blocks is an error
  CUDA_LAUNCH(init_states<<<blocks_for(n), threads_per_block, 0, cuda_stream>>>(seed, states, n));
}

template void init_per_state(std::uint64_t, Xorwow*, std::size_t, cudaStream_t);
template void init_per_state(std::uint64_t, Mrg32k3a*, std::size_t, cudaStream_t);
template void init_per_state(std::uint64_t, Philox*, std::size_t, cudaStream_t);

}  // namespace curand_device
