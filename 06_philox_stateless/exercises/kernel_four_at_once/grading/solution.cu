// The loop runs over Philox blocks, and not over elements. Neighbouring threads store neighbouring
// groups of 16 bytes, so one store of a warp moves 512 bytes.
#include <gpurand/philox.hpp>

#include "cuda_check.hpp"

__global__ void fill(std::uint64_t seed, std::uint64_t stream, unsigned* out, unsigned n) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  const unsigned whole_blocks = n / 4;
  for (unsigned number = thread; number < whole_blocks; number += threads) {
    const gpurand::block words = gpurand::block_at(seed, stream, number);
    reinterpret_cast<uint4*>(out)[number] = make_uint4(words.x, words.y, words.z, words.w);
  }

  // The tail has up to three words. A store of all four would go past the end.
  for (unsigned i = 4 * whole_blocks + thread; i < n; i += threads) {
    out[i] = gpurand::block_at(seed, stream, whole_blocks).word(i % 4);
  }
}

void launch_fill(std::uint64_t seed, std::uint64_t stream, unsigned* out, unsigned n,
                 unsigned blocks, unsigned threads) {
  CUDA_LAUNCH(fill<<<blocks, threads>>>(seed, stream, out, n));
}
