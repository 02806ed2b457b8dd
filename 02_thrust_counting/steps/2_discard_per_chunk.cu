// A thread discards once and then draws a chunk of consecutive values. It must skip exactly as many
// as the threads before it draw, or neighbours share numbers. Longer chunks save more discards, but
// spread a warp's stores further apart.
// Run it alone: ./course run 02 --step 2
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/random/linear_congruential_engine.h>

#include "gpu_policy.cuh"
#include "thrust_counting.hpp"

namespace thrust_counting {
namespace {

constexpr std::uint32_t chunk_size = 8;  // 32 bytes: one sector, the unit of a memory transaction

struct FillChunk {
  std::uint32_t seed, first;
  Uniform uniform;
  float* out;
  std::size_t n;

  // [functor]
  __host__ __device__ void operator()(std::uint32_t chunk) const {
    const std::uint32_t begin = chunk * chunk_size;
    thrust::minstd_rand engine(seed);
    engine.discard(first + begin);
    for (std::uint32_t i = begin; i < begin + chunk_size && i < n; ++i) out[i] = uniform(engine());
  }
  // [/functor]
};

template <class Policy>
void fill_chunks(Policy policy, Cursor& cursor, Uniform uniform, float* out, std::size_t n) {
  const FillChunk fill_chunk{cursor.seed(), cursor.take(n), uniform, out, n};
  const std::size_t chunks = (n + chunk_size - 1) / chunk_size;
  thrust::for_each_n(policy, thrust::counting_iterator<std::uint32_t>(0), chunks, fill_chunk);
}

}  // namespace

void DiscardPerChunk::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  fill_chunks(gpu_policy(cuda_stream), cursor_, uniform_, out, n);
}

void DiscardPerChunk::fill_on_cpu(float* out, std::size_t n) {
  fill_chunks(thrust::host, cursor_, uniform_, out, n);
}

}  // namespace thrust_counting
