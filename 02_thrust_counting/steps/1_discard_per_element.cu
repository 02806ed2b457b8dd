// Element i makes its own engine, discards i values and draws one, so threads share no state. The
// price is the discard: up to 31 squarings and as many multiplications for a single value.
// Run it alone: ./course run 02 --step 1
#include <thrust/iterator/counting_iterator.h>
#include <thrust/random/linear_congruential_engine.h>
#include <thrust/transform.h>

#include "gpu_policy.cuh"
#include "thrust_counting.hpp"

namespace thrust_counting {
namespace {

struct ValueAt {
  std::uint32_t seed;
  Uniform uniform;

  __host__ __device__ float operator()(std::uint32_t index) const {
    thrust::minstd_rand engine(seed);
    engine.discard(index);
    return uniform(engine());
  }
};

template <class Policy>
void fill_elements(Policy policy, Cursor& cursor, Uniform uniform, float* out, std::size_t n) {
  const thrust::counting_iterator<std::uint32_t> first(cursor.take(n));
  const ValueAt value_at{cursor.seed(), uniform};
  thrust::transform(policy, first, first + static_cast<std::uint32_t>(n), out, value_at);
}

}  // namespace

void DiscardPerElement::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  fill_elements(gpu_policy(cuda_stream), cursor_, uniform_, out, n);
}

void DiscardPerElement::fill_on_cpu(float* out, std::size_t n) {
  fill_elements(thrust::host, cursor_, uniform_, out, n);
}

}  // namespace thrust_counting
