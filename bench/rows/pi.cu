// Many draws inside one kernel: the share of random points that fall in a quarter circle. Every
// generator keeps its state in registers or shared memory, draws four floats at a time in its own
// best way, and stores only each thread's count.
#include <cmath>
#include <numeric>

#include "array.hpp"
#include "checks/statistics.hpp"
#include "curand_device.hpp"
#include "gpurand/engine.hpp"
#include "gpurand/generator.hpp"
#include "gpurand/quick_engine.hpp"
#include "row.hpp"
#include "steps/generators.cuh"
#include "steps/minstd.hpp"

namespace bench {
namespace {

// MTGP32's threads must all draw equally often.
constexpr unsigned mtgp_threads = mtgp_shared::max_blocks * mtgp_shared::max_threads;
constexpr unsigned total_draws = mtgp_threads * 8192, total_fours = total_draws / 4;

// Without stored states a thread is cheap, and many small blocks load any card evenly.
constexpr unsigned fours_per_path = 160, paths = total_fours / fours_per_path, path_block = 128;

__device__ unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

// The sign bit of x^2 + y^2 - 1. Adding it takes one instruction, where a comparison takes three.
__device__ unsigned inside(float x, float y) {
  return __float_as_uint(fmaf(x, x, fmaf(y, y, -1))) >> 31;
}

template <class Draw>
__device__ void count_hits(unsigned fours, std::uint32_t* hits, Draw draw_four) {
  unsigned count = 0;
#pragma unroll 5  // XORWOW's five words are then back in the registers where they began
  for (unsigned k = 0; k < fours; ++k) {
    const float4 u = draw_four();
    count += inside(u.x, u.y);
    count += inside(u.z, u.w);
  }
  hits[thread_number()] = count;
}

__global__ void with_engine(gpurand::position at, std::uint32_t* hits) {
  gpurand::engine random(at.seed, at.stream, thread_number());
  count_hits(fours_per_path, hits, [&] {
    const auto u = random.draw_block(gpurand::uniform<float>());
    return float4{u[0], u[1], u[2], u[3]};
  });
}

__global__ void with_quick_engine(gpurand::position at, std::uint32_t* hits) {
  gpurand::quick_engine random(at.seed, at.stream, thread_number());
  const auto draw = [&] { return random.draw(gpurand::uniform<float>()); };
  count_hits(fours_per_path, hits, [&] { return float4{draw(), draw(), draw(), draw()}; });
}

__global__ void with_minstd(std::uint32_t first_word, std::uint32_t* hits) {
  std::uint32_t word = thrust_counting::jump(first_word, thread_number() * 4 * fours_per_path);
  const auto draw = [&] {
    word = thrust_counting::multiply(word, thrust_counting::multiplier);
    return static_cast<float>(word) * 0x1p-31F;
  };
  count_hits(fours_per_path, hits, [&] { return float4{draw(), draw(), draw(), draw()}; });
}

template <class State>
__global__ void with_pool(State* states, unsigned size, std::uint32_t* hits) {
  const unsigned thread = thread_number();
  if (thread >= size) return;
  State state = states[thread];
  count_hits(total_fours / size + (thread < total_fours % size), hits, [&] {
    if constexpr (std::is_same_v<State, curand_device::Philox>) {
      return curand_uniform4(&state);
    } else {
      return float4{curand_uniform(&state), curand_uniform(&state), curand_uniform(&state),
                    curand_uniform(&state)};
    }
  });
  states[thread] = state;
}

template <class Generator>
__global__ void with_mtgp(curandStateMtgp32* states, std::uint32_t* hits) {
  using mtgp_shared::to_uniform;
  Generator generator(states);
  count_hits(total_fours / mtgp_threads, hits, [&] {
    const uint4 words = generator.next4();
    return float4{to_uniform(words.x), to_uniform(words.y), to_uniform(words.z),
                  to_uniform(words.w)};
  });
  generator.store();
}

Trial checked(Trial trial, std::size_t threads, const std::function<void(std::uint32_t*)>& launch) {
  const Array<std::uint32_t> hits(Memory::gpu, threads);
  trial.call = [launch, hits] {
    launch(hits.data());
    CUDA_CHECK(cudaGetLastError());
  };
  trial.array_bytes = hits.bytes();
  trial.call();
  require("written", written_in_range(hits, {0, total_draws}));
  const std::vector<std::uint32_t> counts = hits.values();
  const std::uint64_t sum = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  require("a share of pi / 4", course::share_matches(sum, total_draws / 2, M_PI / 4));
  return trial;
}

template <void (*Kernel)(gpurand::position, std::uint32_t*)>
Trial engine_trial(std::size_t) {
  return checked({}, paths, [generator = gpurand::generator{seed}](std::uint32_t* hits) mutable {
    Kernel<<<paths / path_block, path_block>>>(generator.next(), hits);
  });
}

// One call takes a fifth of the period, so each starts from the seed again.
Trial minstd_trial(std::size_t) {
  return checked({}, paths, [](std::uint32_t* hits) {
    with_minstd<<<paths / path_block, path_block>>>(thrust_counting::engine_seed(seed), hits);
  });
}

template <class State>
Trial pool_trial(std::size_t) {
  using namespace curand_device;
  Trial trial;
  const auto size = static_cast<unsigned>(pool_size_for_card());
  const auto pool = set_up(trial, [size] { return StatePool<State>(seed, size); });
  trial.state_bytes = pool->state_bytes();
  return checked(trial, size, [pool, size](std::uint32_t* hits) {
    with_pool<<<blocks_for(size), threads_per_block>>>(pool->states(), size, hits);
  });
}

template <class Generator>
Trial mtgp_trial(std::size_t) {
  using namespace mtgp_shared;
  Trial trial;
  const std::shared_ptr<States> states = set_up(trial, [] { return States(seed); });
  trial.state_bytes = states->state_bytes();
  return checked(trial, mtgp_threads, [states](std::uint32_t* hits) {
    const dim3 grid = max_blocks, block = max_threads;
    with_mtgp<Generator><<<grid, block>>>(states->for_launch<Generator>(grid, block), hits);
  });
}

void add(const char* method, Trial (*prepare)(std::size_t)) {
  add_row({"pi", method, total_draws, Clock::gpu, prepare});
}

void add_rows() {
  add("quick_engine", engine_trial<with_quick_engine>);
  add("philox", engine_trial<with_engine>);
  add("minstd", minstd_trial);
  add("curand_xorwow", pool_trial<curand_device::Xorwow>);
  add("curand_mrg32k3a", pool_trial<curand_device::Mrg32k3a>);
  add("curand_philox", pool_trial<curand_device::Philox>);
  add("mtgp_global", mtgp_trial<mtgp_shared::StockGenerator>);
  add("mtgp_shared", mtgp_trial<mtgp_shared::SharedGenerator>);
  add("mtgp_tuned", mtgp_trial<mtgp_shared::TunedGenerator>);
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
