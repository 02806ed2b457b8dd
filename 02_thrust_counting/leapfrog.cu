// A team of lanes owns a run of the sequence. Each lane jumps to its first word once, and then
// leaps over its team-mates with one multiplication, so neighbouring lanes store neighbouring
// values. The leap needs a 64-bit product: thrust::linear_congruential_engine accepts so large a
// multiplier and silently gives wrong numbers.
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/system/cuda/execution_policy.h>

#include "thrust_counting.hpp"

namespace thrust_counting {
namespace {

// [functor]
constexpr std::uint32_t lanes = 256;           // a multiple of the warp, so stores coalesce
constexpr std::uint32_t values_per_lane = 64;  // enough to hide the cost of the jump
constexpr std::uint32_t run_size = lanes * values_per_lane;
constexpr std::uint32_t leap = jump(1, lanes);  // 48271^lanes mod (2^31 - 1)

struct FillLane {
  std::uint32_t first_word;  // of this call
  Uniform uniform;
  float* out;
  std::size_t n;

  __host__ __device__ void operator()(std::uint32_t thread) const {
    const std::uint32_t begin = thread / lanes * run_size + thread % lanes;
    if (begin >= n) return;
    const auto to_the_end = static_cast<std::uint32_t>((n - begin + lanes - 1) / lanes);
    const std::uint32_t count = to_the_end < values_per_lane ? to_the_end : values_per_lane;

    std::uint32_t word = jump(first_word, begin);
    float* next = out + begin;
    for (std::size_t k = 0; k < count; ++k) {
      next[k * lanes] = uniform(word);
      word = multiply(word, leap);
    }
  }
};
// [/functor]

template <class Policy>
void fill_runs(Policy policy, Cursor& cursor, Uniform uniform, float* out, std::size_t n) {
  // Value 0 comes from the word after the seed.
  const FillLane fill_lane{jump(cursor.seed(), cursor.take(n) + 1), uniform, out, n};
  const std::size_t threads = (n + run_size - 1) / run_size * lanes;
  thrust::for_each_n(policy, thrust::counting_iterator<std::uint32_t>(0), threads, fill_lane);
}

}  // namespace

void Leapfrog::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  fill_runs(thrust::cuda::par_nosync.on(cuda_stream), cursor_, uniform_, out, n);
}

void Leapfrog::fill_on_cpu(float* out, std::size_t n) {
  fill_runs(thrust::host, cursor_, uniform_, out, n);
}

}  // namespace thrust_counting
