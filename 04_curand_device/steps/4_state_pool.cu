// A pool: only as many states as it takes to keep the card busy, each striding over the array.
// Memory and set-up no longer grow with n. The risk is that the numbers depend on the pool's size,
// so a pool that is sized from the card gives other numbers on another card.
// Run it alone: ./course run 04 --step 4
#include <algorithm>

#include "curand_device.hpp"

namespace curand_device {
namespace {

template <class State>
__device__ float4 uniform4(State& state) {
  // Braces, unlike a function's arguments, are evaluated from left to right.
  return {curand_uniform(&state), curand_uniform(&state), curand_uniform(&state),
          curand_uniform(&state)};
}

// The same four values as above, without keeping count within Philox's block of four.
__device__ float4 uniform4(Philox& state) { return curand_uniform4(&state); }

// For the end of the array, and for an array that doesn't start on a 16-byte boundary.
__device__ void store_singly(float4 values, float* out, std::size_t room) {
  out[0] = values.x;
  if (room > 1) out[1] = values.y;
  if (room > 2) out[2] = values.z;
  if (room > 3) out[3] = values.w;
}

template <class State>
__global__ void draw_from_pool(State* states, std::size_t size, float* out, std::size_t n) {
  const std::size_t id = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (id >= size) return;
  State state = states[id];
  const std::size_t stride = size * pool_group;
  std::size_t i = id * pool_group;
  if (reinterpret_cast<std::uintptr_t>(out) % sizeof(float4) == 0) {
    for (; i + pool_group <= n; i += stride) *reinterpret_cast<float4*>(out + i) = uniform4(state);
  }
  for (; i < n; i += stride) store_singly(uniform4(state), out + i, n - i);
  states[id] = state;
}

}  // namespace

std::size_t pool_size_for_card(std::size_t states_per_multiprocessor) {
  int device = 0, multiprocessors = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  return multiprocessors * states_per_multiprocessor;
}

template <class State>
StatePool<State>::StatePool(std::uint64_t seed, std::size_t size) : states_(require_states(size)) {
  if constexpr (std::is_same_v<State, Xorwow>) {
    init_doubling(seed, states(), size);
  } else {
    init_per_state(seed, states(), size);
  }
  CUDA_CHECK(cudaStreamSynchronize(nullptr));  // a fill may come on any CUDA stream
}

template <class State>
void StatePool<State>::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  if (n == 0) return;
  const std::size_t busy_states = std::min(size(), (n - 1) / pool_group + 1);
  order_.wait(cuda_stream);  // for the last fill, even if that went to another CUDA stream
  CUDA_LAUNCH(draw_from_pool<<<blocks_for(busy_states), threads_per_block, 0, cuda_stream>>>(
      states(), size(), out, n));
  order_.record(cuda_stream);
}

template class StatePool<Xorwow>;
template class StatePool<Mrg32k3a>;
template class StatePool<Philox>;

}  // namespace curand_device
