// Philox makes four words at a time, so let a thread keep all four and store them as one float4.
// That is a quarter of step 2's arithmetic, for the same numbers. The risk is the float4:
// its address must be a multiple of 16 bytes, and the array may end in the middle of one.
// Run it alone: ./course run 06 --step 3
#include <stdexcept>

#include "cuda_check.hpp"
#include "gpurand/philox.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

constexpr unsigned threads_per_block = 256;

// [kernel]
// A float has 24 bits for its digits, so the top 24 bits of a word become a fraction in [0, 1).
__device__ float fraction(std::uint32_t word) { return static_cast<float>(word >> 8) / (1 << 24); }

__global__ void fill_fours(std::uint64_t seed, std::uint64_t stream, float* out, std::size_t n) {
  const std::size_t number = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t first = 4 * number;
  const gpurand::block words = gpurand::block_at(seed, stream, number);
  if (first + 4 <= n) {
    reinterpret_cast<float4*>(out)[number] =
        make_float4(fraction(words.x), fraction(words.y), fraction(words.z), fraction(words.w));
  } else {  // the tail: up to three elements are left
    for (unsigned slot = 0; first + slot < n; ++slot)
      out[first + slot] = fraction(words.word(slot));
  }
}
// [/kernel]

}  // namespace

void four_at_once_fill(std::uint64_t seed, std::uint64_t stream, float* out, std::size_t n,
                       cudaStream_t cuda_stream) {
  if (n == 0) return;
  if (reinterpret_cast<std::uintptr_t>(out) % sizeof(float4) != 0) {
    throw std::invalid_argument("the array must start at a multiple of 16 bytes");
  }
  const auto blocks = static_cast<unsigned>((n - 1) / (4 * threads_per_block) + 1);
  CUDA_LAUNCH(fill_fours<<<blocks, threads_per_block, 0, cuda_stream>>>(seed, stream, out, n));
}

}  // namespace philox_stateless
