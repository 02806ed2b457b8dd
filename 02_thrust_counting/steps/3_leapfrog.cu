// A team of threads owns a run of the sequence. Each thread jumps to its first word once, and then
// leaps over its team-mates with one multiplication, so neighbouring threads store neighbouring
// values. The leap needs a 64-bit product: thrust::linear_congruential_engine accepts so large a
// multiplier and silently gives wrong numbers.
// Run it alone: ./course run 02 --step 3
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>

#include "gpu_policy.cuh"
#include "thrust_counting.hpp"

namespace thrust_counting {
namespace {

constexpr std::uint32_t team_size = 256;         // a multiple of the warp, so stores coalesce
constexpr std::uint32_t values_per_thread = 64;  // enough to hide the cost of the jump
constexpr std::uint32_t run_size = team_size * values_per_thread;
constexpr std::uint32_t leap = jump(1, team_size);  // 48271^256 mod (2^31 - 1)

struct FillByLeaps {
  std::uint32_t first_word;  // of this call
  Uniform uniform;
  float* out;
  std::size_t n;

  __host__ __device__ void operator()(std::uint32_t thread) const {
    const std::uint32_t begin = thread / team_size * run_size + thread % team_size;
    if (begin >= n) return;
    const auto to_the_end = static_cast<std::uint32_t>((n - begin + team_size - 1) / team_size);
    const std::uint32_t count = to_the_end < values_per_thread ? to_the_end : values_per_thread;

    // [leaps]
    std::uint32_t word = jump(first_word, begin);  // one slow jump
    float* mine = out + begin;
    for (std::size_t k = 0; k < count; ++k) {
      mine[k * team_size] = uniform(word);
      word = multiply(word, leap);  // one quick leap, over the rest of the team
    }
    // [/leaps]
  }
};

template <class Policy>
void fill_runs(Policy policy, Cursor& cursor, Uniform uniform, float* out, std::size_t n) {
  // Value 0 comes from the word after the seed.
  const FillByLeaps fill{jump(cursor.seed(), cursor.take(n) + 1), uniform, out, n};
  const std::size_t threads = (n + run_size - 1) / run_size * team_size;
  thrust::for_each_n(policy, thrust::counting_iterator<std::uint32_t>(0), threads, fill);
}

}  // namespace

void Leapfrog::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  fill_runs(gpu_policy(cuda_stream), cursor_, uniform_, out, n);
}

void Leapfrog::fill_on_cpu(float* out, std::size_t n) {
  fill_runs(thrust::host, cursor_, uniform_, out, n);
}

}  // namespace thrust_counting
