// Poisson counts inside a kernel, each with a small mean of its own, as when events are rare. Every
// row runs the same kernel through curand_poisson. cuRAND's states are ready beforehand, and ours
// are set up in the kernel.
#include "curand_device.hpp"
#include "gpurand/curand_port.hpp"
#include "gpurand/generator.hpp"
#include "parameters.hpp"
#include "row.hpp"

namespace bench {
namespace {

using namespace curand_device;

constexpr std::size_t states_per_multiprocessor = 8192;  // several waves of blocks

// From 1/4 to 3/4. Reading the means from an array would make memory the limit.
__host__ __device__ float mean_of(std::size_t i) {
  return 0.25f + static_cast<float>(static_cast<unsigned>(i) % 1024) / 2048;
}

__device__ unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class State>
__device__ void draw_counts(State& state, std::uint32_t* out, std::size_t n) {
  const unsigned threads = gridDim.x * blockDim.x;
  for (std::size_t i = thread_number(); i < n; i += threads) {
    out[i] = curand_poisson(&state, mean_of(i));
  }
}

template <class State>
__global__ void from_pool(State* states, std::uint32_t* out, std::size_t n) {
  State state = states[thread_number()];
  draw_counts(state, out, n);
  states[thread_number()] = state;
}

__global__ void from_quick_engines(gpurand::position at, std::uint32_t* out, std::size_t n) {
  gpurand::state state(at.seed, at.stream, thread_number());
  draw_counts(state, out, n);
}

Trial checked(Trial trial, const Array<std::uint32_t>& out) {
  trial.array_bytes = out.bytes();
  trial.call();
  require("written and in range", written_in_range(out, {0, 20}));
  const std::vector<std::uint32_t> counts = out.head();
  std::vector<double> means(counts.size());
  for (std::size_t i = 0; i < means.size(); ++i) means[i] = mean_of(i);
  require("the first counts", has_poisson_moments(counts, means));
  return trial;
}

template <class State>
Trial with_pool(std::size_t n) {
  const Array<std::uint32_t> out(Memory::gpu, n);
  Trial trial;
  const auto pool = set_up(
      trial, [] { return StatePool<State>(seed, pool_size_for_card(states_per_multiprocessor)); });
  trial.call = [pool, out] {
    CUDA_LAUNCH(from_pool<<<blocks_for(pool->size()), threads_per_block>>>(pool->states(),
                                                                           out.data(), out.size()));
  };
  trial.state_bytes = pool->state_bytes();
  return checked(trial, out);
}

Trial with_quick_engines(std::size_t n) {
  const Array<std::uint32_t> out(Memory::gpu, n);
  Trial trial;
  trial.call = [out, generator = gpurand::generator{seed},
                blocks = blocks_for(pool_size_for_card(states_per_multiprocessor))]() mutable {
    CUDA_LAUNCH(from_quick_engines<<<blocks, threads_per_block>>>(generator.next(), out.data(),
                                                                  out.size()));
  };
  return checked(trial, out);
}

void add_rows() {
  add_row({"poisson_small", "quick_engine", large, Clock::gpu, with_quick_engines});
  add_row({"poisson_small", "curand_xorwow", large, Clock::gpu, with_pool<Xorwow>});
  add_row({"poisson_small", "curand_philox", large, Clock::gpu, with_pool<Philox>});
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
