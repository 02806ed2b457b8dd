// cuRAND and Thrust, used rightly. The same cases run on a card.
#include <curand_kernel.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#include <algorithm>
#include <set>
#include <vector>

#include "testing/testing.hpp"

using namespace course;

namespace {

constexpr unsigned threads = 256;

template <class State>
__global__ void draw(std::uint64_t seed, std::uint64_t seed_step, std::uint64_t subsequence_step,
                     std::uint64_t offset, std::uint64_t offset_step, unsigned* out) {
  State state;
  curand_init(seed + seed_step * threadIdx.x, subsequence_step * threadIdx.x,
              offset + offset_step * threadIdx.x, &state);
  for (unsigned k = 0; k < 4; ++k) out[4 * threadIdx.x + k] = curand(&state);
}

template <class State>
std::vector<unsigned> words(std::uint64_t seed_step, std::uint64_t subsequence_step,
                            std::uint64_t offset, std::uint64_t offset_step) {
  return gpu_output<unsigned>(4 * threads, [=](unsigned* out, std::size_t) {
    draw<State><<<1, threads>>>(1234, seed_step, subsequence_step, offset, offset_step, out);
  });
}

__global__ void seed_by_block(unsigned* out) {
  curandState state;
  curand_init(blockIdx.x, threadIdx.x, 0, &state);
  curand(&state);
  if (threadIdx.x == 0) out[blockIdx.x] = curand(&state) % 2;
}

__global__ void sobol_normals(unsigned* directions, float* out) {
  curandStateSobol32 state;
  curand_init(directions, threadIdx.x, &state);
  out[threadIdx.x] = curand_normal(&state);
}

struct Scramble {
  __host__ __device__ int operator()(int i) const { return i * 37 % 100; }
};

struct Dart {
  unsigned seed_step, subsequence_step;
  __device__ float operator()(unsigned i) const {
    curandState state;
    curand_init(1234 + seed_step * i, subsequence_step * i, 0, &state);
    return curand_uniform(&state);
  }
};

}  // namespace

#define STATES curandStateXORWOW, curandStateMRG32k3a, curandStatePhilox4_32_10

TEST_CASE_TEMPLATE("GPU: draws that touch are no repeat, and one word more is: ", State, STATES) {
  const OneHistory history;
  const auto first = words<State>(0, 0, 0, 4), next = words<State>(0, 0, 4 * threads, 4);
  CHECK_PASSES(no_findings());
  const auto late = words<State>(0, 1, 8 * threads - 1, 0);
  CHECK(late[0] == next.back());
  CHECK_FINDS("repeat");
}

TEST_CASE_TEMPLATE("GPU: seeds may differ if they are scrambled, or subsequences differ too: ",
                   State, STATES) {
  CHECK_PASSES(no_overlap(words<State>(0x9e3779b97f4a7c15, 0, 10, 0), words<State>(1, 1, 0, 0)));
}

TEST_CASE("GPU: only Philox can take neighbouring seeds") {
  // A linear generator's first word then changes by one of a few steps from thread to thread.
  const auto different_steps = [](const std::vector<unsigned>& w) {
    std::set<unsigned> steps;
    for (unsigned i = 4; i < w.size(); i += 4) steps.insert(w[i] - w[i - 4]);
    return steps.size();
  };
  CHECK(different_steps(words<curandStatePhilox4_32_10>(1, 0, 0, 0)) == threads - 1);
  CHECK_PASSES(no_findings());
  CHECK(different_steps(words<curandStateMRG32k3a>(1, 0, 0, 0)) < threads / 2);
  CHECK_FINDS("seeding");
  words<curandStateXORWOW>(std::uint64_t{1} << 32, 0, 0, 0);
  CHECK_FINDS("seeding");
}

TEST_CASE("GPU: a seed for each block is as bad as one for each thread") {
  const auto odd = gpu_output<unsigned>(
      1000, [](unsigned* out, std::size_t) { seed_by_block<<<1000, 4>>>(out); });
  CHECK(std::count(odd.begin(), odd.end(), 1U) == 750);
  CHECK_FINDS("seeding");
}

TEST_CASE("GPU: normals from Sobol points are the quantiles") {
  curandDirectionVectors32_t* vectors = nullptr;
  CUDA_CHECK(curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
  const DeviceArray<unsigned> directions(std::vector<unsigned>(vectors[0], vectors[0] + 32));
  const auto seen = gpu_output<float>(
      4, [&](float* out, std::size_t) { sobol_normals<<<1, 4>>>(directions.data(), out); });
  CHECK(seen[2] == doctest::Approx(-seen[3]));  // of 3/4 and 1/4
  CHECK(std::abs(seen[2]) == doctest::Approx(0.6744898));
}

TEST_CASE(
    "GPU: a host generator that gets its seed again goes on, and one with an offset goes back") {
  const OneHistory history;
  curandGenerator_t generator = nullptr;
  CUDA_CHECK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  const auto next = [&] {
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, 7));
    return gpu_output<float>(100, [&](float* out, std::size_t n) {
      CUDA_CHECK(curandGenerateUniform(generator, out, n));
    });
  };
  const auto first = next();
  CHECK_PASSES(no_overlap(first, next()));
  CHECK_PASSES(no_findings());
  CUDA_CHECK(curandSetGeneratorOffset(generator, 0));
  CHECK(next() == first);
  CHECK_FINDS("repeat");
  CUDA_CHECK(curandDestroyGenerator(generator));
}

TEST_CASE("GPU: Thrust's algorithms work on device vectors and on raw pointers") {
  thrust::device_vector<int> values(100);
  const thrust::counting_iterator<int> zero(0);
  thrust::transform(zero, zero + 100, values.begin(), Scramble());
  CHECK(values[3] == 11);
  CHECK(thrust::count(values.begin(), values.end(), 99) == 1);
  thrust::sort(values.begin(), values.end());
  thrust::fill_n(values.begin(), 1, 1000);
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  thrust::host_vector<int> sums = values;
  CHECK(sums[4] == 1010);

  sums[99] = 0;
  values = sums;
  const CudaStream cuda_stream;
  int* raw = thrust::raw_pointer_cast(values.data());
  thrust::transform(thrust::cuda::par_nosync.on(cuda_stream), zero, zero + 99, raw, Scramble());
  CHECK(thrust::reduce(thrust::cuda::par.on(cuda_stream), raw, raw + 100) == 4950 - 63);
  CHECK(thrust::reduce(thrust::device, raw, raw + 2) == 37);
}

TEST_CASE("GPU: the draws in one of Thrust's sums are watched") {
  const auto mean = [](Dart dart) {
    const thrust::counting_iterator<unsigned> zero(0);
    return thrust::transform_reduce(zero, zero + 1000, dart, 0.0f, thrust::plus<float>()) / 1000;
  };
  CHECK(mean({0, 1}) == doctest::Approx(0.5).epsilon(0.05));
  CHECK_PASSES(no_findings());
  mean({1, 0});
  CHECK_FINDS("seeding");
  CHECK(mean({0, 0}) == doctest::Approx(0.145).epsilon(0.001));  // lesson 04's first number
  CHECK_FINDS("repeat");
}
