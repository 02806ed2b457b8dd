// The kernel and its launcher, compiled by nvcc, behind functions that C can call. The states stay
// on the GPU between calls. A mask is gone once it is used, and it depends on the pool's size.
#include <curand_kernel.h>

#include <cmath>
#include <cstdint>
#include <new>

#include "pool_dropout.h"

struct state_pool {
  curandState* states;
  unsigned size;
};

namespace {

constexpr unsigned threads_per_block = 256;

unsigned blocks_for(unsigned size) { return (size - 1) / threads_per_block + 1; }

__global__ void set_up(std::uint64_t seed, state_pool pool) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread < pool.size) curand_init(seed, thread, 0, &pool.states[thread]);
}

// [kernel]
__global__ void drop(state_pool pool, std::uint64_t threshold, float* data, std::size_t n) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= pool.size || thread >= n) return;
  curandState state = pool.states[thread];
  for (std::size_t i = thread; i < n; i += pool.size) {
    if (curand(&state) < threshold) data[i] = 0;  // multiplying by 0 would keep a NaN or make one
  }
  pool.states[thread] = state;  // or the next call would draw this mask again
}
// [/kernel]

}  // namespace

extern "C" cudaError_t state_pool_create(uint64_t seed, unsigned size, state_pool** pool) {
  if (pool == nullptr || size == 0) return cudaErrorInvalidValue;
  auto* made = new (std::nothrow) state_pool{nullptr, size};  // no exception may reach C
  if (made == nullptr) return cudaErrorMemoryAllocation;

  cudaError_t status = cudaMalloc(&made->states, size * sizeof(curandState));
  if (status == cudaSuccess) {
    cudaGetLastError();
    set_up<<<blocks_for(size), threads_per_block>>>(seed, *made);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess) status = cudaStreamSynchronize(nullptr);  // ready for any CUDA stream
  if (status == cudaSuccess) {
    *pool = made;
  } else {
    state_pool_destroy(made);
  }
  return status;
}

extern "C" void state_pool_destroy(state_pool* pool) {
  if (pool != nullptr) cudaFree(pool->states);
  delete pool;
}

// [launcher]
extern "C" cudaError_t pool_dropout(state_pool* pool, float p, float* data, size_t n,
                                    cudaStream_t cuda_stream) {
  if (pool == nullptr || (data == nullptr && n > 0) || !(p >= 0 && p <= 1))
    return cudaErrorInvalidValue;
  const std::uint64_t threshold = std::llround(p * 0x1p32);
  cudaGetLastError();  // an error that the caller left behind is not this launch's
  drop<<<blocks_for(pool->size), threads_per_block, 0, cuda_stream>>>(*pool, threshold, data, n);
  return cudaGetLastError();
}
// [/launcher]
