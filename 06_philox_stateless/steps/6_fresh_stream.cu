// A kernel that can't know how many numbers it will draw builds an engine from (seed, stream,
// item). The host passes a fresh stream at each launch: a seed written into the kernel would give
// every launch the same numbers.
// Run it alone: ./course run 06 --step 6
#include <stdexcept>

#include "cuda_check.hpp"
#include "gpurand/engine.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {

constexpr unsigned threads_per_block = 256;
constexpr std::uint64_t one = std::uint64_t{1} << 32;  // where a word counts as a fraction

// [kernel]
__global__ void count_draws(gpurand::position at, std::uint32_t* out, std::size_t n) {
  const std::uint32_t trial = blockIdx.x * blockDim.x + threadIdx.x;
  if (trial >= n) return;
  gpurand::engine random(at.seed, at.stream, trial);
  std::uint32_t draws = 0;
  for (std::uint64_t sum = 0; sum < one; sum += random()) ++draws;
  out[trial] = draws;
}
// [/kernel]

void DrawsToReachOne::fill(std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream) {
  if (n > one) throw std::invalid_argument("an engine's item has 32 bits: n is at most 2^32");
  if (n == 0) return;
  const auto blocks = static_cast<unsigned>((n + threads_per_block - 1) / threads_per_block);
  // [launch]
  const gpurand::position at = generator_.next();  // a stream that no launch has had
  CUDA_LAUNCH(count_draws<<<blocks, threads_per_block, 0, cuda_stream>>>(at, out, n));
  // [/launch]
}

}  // namespace philox_stateless
