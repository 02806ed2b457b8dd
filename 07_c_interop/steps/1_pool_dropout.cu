// The kernel and its launcher, compiled by nvcc, behind functions that C can call. The states stay
// on the GPU between calls. A mask is gone once it is used, and it depends on the pool's size.
// Run it alone: ./course run 07 --step 1
#include <curand_kernel.h>

#include <cmath>
#include <cstdint>
#include <memory>

#include "cuda_check.hpp"
#include "cuda_stream_order.hpp"
#include "pool_dropout.h"

// [pool]
struct state_pool {
  explicit state_pool(unsigned count) : size(count), states(count) {}

  unsigned size;
  DeviceArray<curandState> states;
  CudaStreamOrder order;  // or calls in two CUDA streams could draw the same mask
};
// [/pool]

namespace {

constexpr unsigned threads_per_block = 256;

unsigned blocks_for(unsigned size) { return (size - 1) / threads_per_block + 1; }

__global__ void set_up(std::uint64_t seed, curandState* states, unsigned size) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread < size) curand_init(seed, thread, 0, &states[thread]);
}

// [kernel]
__global__ void drop(curandState* states, unsigned size, std::uint64_t threshold, float* data,
                     std::size_t n) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= size || thread >= n) return;
  curandState state = states[thread];
  for (std::size_t i = thread; i < n; i += size) {
    if (curand(&state) < threshold) data[i] = 0;  // multiplying by 0 would keep a NaN or make one
  }
  states[thread] = state;  // or the next call would draw this mask again
}
// [/kernel]

// No exception may reach C, so each becomes a code. Any but CUDA's own means that memory ran out.
cudaError_t status_of(const std::exception& error) {
  const auto* from_cuda = dynamic_cast<const CudaError*>(&error);
  return from_cuda != nullptr ? from_cuda->status : cudaErrorMemoryAllocation;
}

}  // namespace

extern "C" cudaError_t state_pool_create(uint64_t seed, unsigned size, state_pool** pool) {
  if (pool == nullptr || size == 0) return cudaErrorInvalidValue;
  try {
    auto made = std::make_unique<state_pool>(size);
    CUDA_LAUNCH(set_up<<<blocks_for(size), threads_per_block>>>(seed, made->states.data(), size));
    CUDA_CHECK(cudaStreamSynchronize(nullptr));  // ready for any CUDA stream
    *pool = made.release();
    return cudaSuccess;
  } catch (const std::exception& error) {
    return status_of(error);
  }
}

extern "C" void state_pool_destroy(state_pool* pool) { delete pool; }

// [launcher]
extern "C" cudaError_t pool_dropout(state_pool* pool, float p, float* data, size_t n,
                                    cudaStream_t cuda_stream) {
  if (pool == nullptr || (data == nullptr && n > 0) || !(p >= 0 && p <= 1))
    return cudaErrorInvalidValue;
  const std::uint64_t threshold = std::llround(p * 0x1p32);  // a share p of all words lie below it
  try {
    pool->order.wait(cuda_stream);  // for the last call's kernel, in whichever CUDA stream it is
    CUDA_LAUNCH(drop<<<blocks_for(pool->size), threads_per_block, 0, cuda_stream>>>(
        pool->states.data(), pool->size, threshold, data, n));
    pool->order.record(cuda_stream);
    return cudaSuccess;
  } catch (const std::exception& error) {
    return status_of(error);  // C has no exceptions, so it gets a code
  }
}
// [/launcher]
