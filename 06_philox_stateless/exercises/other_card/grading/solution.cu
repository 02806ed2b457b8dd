// A counter-based generator alone does not make a run repeatable: the counter has to name the
// element, and never the thread that happens to compute it.
#include <gpurand/distributions.hpp>

#include "cuda_check.hpp"

// Writes elements first_index to first_index + n - 1 of an array of uniform numbers.
__global__ void uniform_kernel(std::uint64_t seed, std::uint64_t stream, std::uint64_t first_index,
                               float* out, std::size_t n) {
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = thread; i < n; i += threads) {
    // The grid now decides only who does the work. This uses one word of each Philox block that it
    // computes; the library's fill gives the same array faster, by writing all four.
    out[i] = gpurand::value_at({seed, stream, first_index + i}, gpurand::uniform<float>());
  }
}

// The checker's way in. Leave it as it is. A real program gets `blocks` from the card.
void fill_uniform(unsigned blocks, gpurand::position at, float* out, std::size_t n) {
  uniform_kernel<<<blocks, 256>>>(at.seed, at.stream, at.index, out, n);
  CUDA_CHECK(cudaGetLastError());
}
