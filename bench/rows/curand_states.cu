// The workloads pi and price_paths through cuRAND's device API, with states that are ready before
// the timed kernel. This file is compiled twice: against NVIDIA's headers, and against the
// stand-in.
#include <curand_kernel.h>

#include "curand_device.hpp"
#include "pi.cuh"
#include "price_paths.cuh"

namespace bench::curand_states {
namespace {

using curand_device::Philox, curand_device::threads_per_block;

#if defined(GPURAND_CURAND)
template <class State>
__global__ void start(State* states) {
  curand_init(seed, pi::thread_number(), 0, &states[pi::thread_number()]);
}

// It holds bytes, since the two headers give one name to different structs.
template <class State>
struct StatePool {
  DeviceArray<char> bytes;

  StatePool(std::uint64_t, unsigned size) : bytes(size * sizeof(State)) {
    CUDA_LAUNCH(start<<<size / threads_per_block, threads_per_block>>>(states()));
  }
  State* states() { return reinterpret_cast<State*>(bytes.data()); }
  std::size_t state_bytes() const { return bytes.bytes(); }
};
#else
using curand_device::StatePool;  // which has a quicker set-up than curand_init
#endif

template <class State>
__global__ void count_with(State* states, unsigned size, std::uint32_t* hits) {
  const unsigned thread = pi::thread_number();
  if (thread >= size) return;
  State state = states[thread];
  pi::count_hits(pi::total_fours / size + (thread < pi::total_fours % size), hits, [&] {
    if constexpr (std::is_same_v<State, Philox>) {
      return curand_uniform4(&state);
    } else {
      return float4{curand_uniform(&state), curand_uniform(&state), curand_uniform(&state),
                    curand_uniform(&state)};
    }
  });
  states[thread] = state;
}

template <class State>
Trial pi_trial(std::size_t) {
  Trial trial;
  const auto size = static_cast<unsigned>(curand_device::pool_size_for_card());
  const auto pool = set_up(trial, [size] { return StatePool<State>(seed, size); });
  trial.state_bytes = pool->state_bytes();
  return pi::checked(trial, size, [pool, size](std::uint32_t* hits) {
    count_with<<<size / threads_per_block, threads_per_block>>>(pool->states(), size, hits);
  });
}

template <unsigned Normals, class State, class Step>
__device__ void draw_normals(State& state, Step step) {
  if constexpr (Normals == 1) {
    step(curand_normal(&state));
  } else if constexpr (Normals == 2) {
    const float2 z = curand_normal2(&state);
    step(z.x, z.y);
  } else {
    const float4 z = curand_normal4(&state);
    step(z.x, z.y, z.z, z.w);
  }
}

template <class State, unsigned Normals>
__global__ void follow_with(State* states, float* prices) {
  using namespace price_paths;
  State state = states[path_number()];
  follow_path<Normals>(prices, [&](auto step) { draw_normals<Normals>(state, step); });
  states[path_number()] = state;
}

template <class State, unsigned Normals>
Trial price_trial(std::size_t) {
  using namespace price_paths;
  Trial trial;
  const auto pool = set_up(trial, [] { return StatePool<State>(seed, paths); });
  trial.state_bytes = pool->state_bytes();
  return checked(trial, [pool](float* prices) {
    follow_with<State, Normals><<<blocks, block_size>>>(pool->states(), prices);
  });
}

void add_rows() {
#if defined(GPURAND_CURAND)
  pi::add("stand_in", pi_trial<curandState>);
  pi::add("stand_in_philox", pi_trial<Philox>);
  price_paths::add("stand_in", price_trial<curandState, 2>);
  price_paths::add("stand_in_single", price_trial<curandState, 1>);
  price_paths::add("stand_in_philox", price_trial<Philox, 4>);
#else
  pi::add("curand_xorwow", pi_trial<curandState>);
  pi::add("curand_mrg32k3a", pi_trial<curandStateMRG32k3a>);
  pi::add("curand_philox", pi_trial<Philox>);
  price_paths::add("curand_xorwow", price_trial<curandState, 2>);
  price_paths::add("curand_xorwow_single", price_trial<curandState, 1>);
  price_paths::add("curand_mrg32k3a", price_trial<curandStateMRG32k3a, 2>);
  price_paths::add("curand_philox", price_trial<Philox, 4>);
#endif
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench::curand_states
