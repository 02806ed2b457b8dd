// The rows of pi.cuh's workload, apart from cuRAND's states, which curand_states.cu has.
#include "gpurand/engine.hpp"
#include "gpurand/generator.hpp"
#include "gpurand/quick_engine.hpp"
#include "pi.cuh"
#include "steps/generators.cuh"
#include "steps/minstd.hpp"

namespace bench::pi {
namespace {

// MTGP32's threads must all draw equally often.
constexpr unsigned mtgp_threads = mtgp_shared::max_blocks * mtgp_shared::max_threads;
static_assert(total_fours % mtgp_threads == 0);

// Without stored states a thread is cheap, and many small blocks load any card evenly.
constexpr unsigned fours_per_path = 160, paths = total_fours / fours_per_path, path_block = 128;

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

void add_rows() {
  add("quick_engine", engine_trial<with_quick_engine>);
  add("philox", engine_trial<with_engine>);
  add("minstd", minstd_trial);
  add("mtgp_global", mtgp_trial<mtgp_shared::StockGenerator>);
  add("mtgp_shared", mtgp_trial<mtgp_shared::SharedGenerator>);
  add("mtgp_tuned", mtgp_trial<mtgp_shared::TunedGenerator>);
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench::pi
