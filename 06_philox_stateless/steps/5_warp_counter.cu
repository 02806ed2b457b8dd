// A rand() that takes no arguments, so it can be called from any depth of a kernel: each warp
// counts its draws in shared memory. The numbers are sound, but they belong to threads, so they
// change with the launch shape, and with what the warp's other threads happened to draw.
// Run it alone: ./course run 06 --step 5
#include <stdexcept>

#include "cuda_check.hpp"
#include "gpurand/distributions.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

constexpr unsigned warp_size = 32, max_warps = 32;

__shared__ std::uint64_t shared_seed, shared_stream;
__shared__ unsigned draws_of_warp[max_warps];

__device__ void start_warp_rand(std::uint64_t seed, std::uint64_t stream) {
  if (threadIdx.x == 0) {
    shared_seed = seed;
    shared_stream = stream;
  }
  if (threadIdx.x < max_warps) draws_of_warp[threadIdx.x] = 0;
  __syncthreads();  // nobody may draw before those stores
}

__device__ float warp_rand() {
  const unsigned present = __activemask();  // the threads that arrived here together
  const unsigned leader = __ffs(static_cast<int>(present)) - 1;
  unsigned draw = 0;
  if (threadIdx.x % warp_size == leader)
    draw = atomicAdd(&draws_of_warp[threadIdx.x / warp_size], 1);
  draw = __shfl_sync(present, draw, static_cast<int>(leader));

  const std::uint64_t thread = blockIdx.x * blockDim.x + threadIdx.x;
  return gpurand::value_at({shared_seed, shared_stream, thread << 32 | draw},
                           gpurand::uniform<float>());
}

__global__ void fill_from_warp_rand(std::uint64_t seed, std::uint64_t stream, float* out,
                                    std::size_t n, bool detour) {
  start_warp_rand(seed, stream);
  if (detour && threadIdx.x % 2 == 1) warp_rand();

  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t first = std::size_t{blockIdx.x} * blockDim.x; first < n; first += threads) {
    __syncwarp();  // without it, even the hardware's scheduling could change the numbers
    const float value = warp_rand();
    if (first + threadIdx.x < n) out[first + threadIdx.x] = value;
  }
}

}  // namespace

void warp_counter_fill(std::uint64_t seed, std::uint64_t stream, float* out, std::size_t n,
                       LaunchShape shape, bool detour, cudaStream_t cuda_stream) {
  if (shape.threads % warp_size != 0) throw std::invalid_argument("a block must be whole warps");
  CUDA_LAUNCH(fill_from_warp_rand<<<shape.blocks, shape.threads, 0, cuda_stream>>>(seed, stream,
                                                                                   out, n, detour));
}

}  // namespace philox_stateless
