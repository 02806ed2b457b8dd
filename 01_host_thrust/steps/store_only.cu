// The GPU's best case for a small array: a kernel that stores a constant and computes nothing.
// Wherever the CPU beats this launch, it beats every generator that needs a launch of its own.
#include "store_only.hpp"

#include <algorithm>

#include "cuda_check.hpp"

namespace host_thrust {
namespace {

constexpr unsigned threads_per_block = 256;
constexpr std::size_t max_blocks = 65536;  // fills any card many times over

__global__ void store_kernel(float value, float* out, std::size_t n) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) out[i] = value;
}

}  // namespace

void store_only(float value, float* out, std::size_t n, cudaStream_t cuda_stream) {
  if (n == 0) return;
  const auto blocks = static_cast<unsigned>(std::min((n - 1) / threads_per_block + 1, max_blocks));
  CUDA_LAUNCH(store_kernel<<<blocks, threads_per_block, 0, cuda_stream>>>(value, out, n));
}

}  // namespace host_thrust
