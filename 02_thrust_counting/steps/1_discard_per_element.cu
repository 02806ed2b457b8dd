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

struct WordAt {
  std::uint32_t seed;

  __host__ __device__ std::uint32_t operator()(std::uint32_t index) const {
    thrust::minstd_rand engine(seed);
    engine.discard(index);
    return engine();
  }
};

struct ValueAt {
  WordAt word_at;
  Uniform uniform;

  __host__ __device__ float operator()(std::uint32_t index) const {
    return uniform(word_at(index));
  }
};

template <class Policy, class Functor, class T>
void transform_next(Policy policy, Cursor& cursor, Functor at, T* out, std::size_t n) {
  const thrust::counting_iterator<std::uint32_t> first(cursor.take(n));
  thrust::transform(policy, first, first + static_cast<std::uint32_t>(n), out, at);
}

}  // namespace

void DiscardPerElement::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  transform_next(gpu_policy(cuda_stream), cursor_, ValueAt{{cursor_.seed()}, uniform_}, out, n);
}

void DiscardPerElement::fill_on_cpu(float* out, std::size_t n) {
  transform_next(thrust::host, cursor_, ValueAt{{cursor_.seed()}, uniform_}, out, n);
}

void DiscardPerElement::fill_words(std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream) {
  transform_next(gpu_policy(cuda_stream), cursor_, WordAt{cursor_.seed()}, out, n);
}

void DiscardPerElement::fill_words_on_cpu(std::uint32_t* out, std::size_t n) {
  transform_next(thrust::host, cursor_, WordAt{cursor_.seed()}, out, n);
}

}  // namespace thrust_counting
