// The stand-in's states in kernels. This file is compiled with --use_fast_math.
#include <curand_kernel.h>

#include "../quick_cases.hpp"
#include "gpurand/tables.hpp"
#include "testing/testing.hpp"

using namespace course;

namespace {

constexpr unsigned threads = 128, n = 16 * threads;

// The state's own words choose each call, so the threads of a warp are soon at different places.
template <class State>
__host__ __device__ std::uint64_t mixed_draws(State* state, curandDiscreteDistribution_t table) {
  Digest digest;
  for (int i = 0; i < 200; ++i) {
    const unsigned word = curand(state), call = word % 61 % 9;
    if (call == 0) digest.add(curand_uniform(state));
    if (call == 1) digest.add(curand_uniform_double(state));
    if (call == 2) digest.add(curand_normal(state));
    if (call == 3) digest.add(curand_normal_double(state));
    if (call == 4) digest.add(curand_log_normal(state, 0.1f, 1.3f));
    if (call == 5) digest.add(curand_log_normal_double(state, 0.1, 1.3));
    if (call == 6) digest.add(curand_poisson(state, word >> 27));
    if (call == 7) digest.add(curand_discrete(state, table));
    if (call == 8) skipahead(word >> 23, state);
  }
  return digest.hash;
}

template <class State>
struct PseudoRandom {
  __host__ __device__ static std::uint64_t digest(unsigned i, curandDiscreteDistribution_t table) {
    State state;
    curand_init(1, i, 3ull * i, &state);
    Digest digest;
    digest.add(mixed_draws(&state, table));
    skipahead_sequence(n, &state);
    digest.add(curand_normal4(&state).w);
    digest.add(curand_log_normal2_double(&state, 0.1, 1.3).y);
    digest.add(curand_poisson4(&state, 3).w);
    digest.add(curand_discrete4(&state, table).z);
    return digest.hash;
  }
};

struct Sobol {
  __host__ __device__ static std::uint64_t digest(unsigned i, curandDiscreteDistribution_t table) {
    curandDirectionVectors32_t directions;
    for (unsigned k = 0; k < 32; ++k) directions[k] = gpurand::block_at(1, 2, k).x;
    curandStateScrambledSobol32 state;
    curand_init(directions, 7, i, &state);
    return mixed_draws(&state, table);
  }
};

template <class Case>
__global__ void write_digests(std::uint64_t* out, curandDiscreteDistribution_t table) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = Case::digest(i, table);
}

template <class Case>
Verdict gpu_equals_cpu() {
  std::vector<unsigned> table = gpurand::poisson_table(40);
  table.insert(table.begin(), static_cast<unsigned>(table.size()));
  std::vector<std::uint64_t> expected(n);
  for (unsigned i = 0; i < n; ++i) {
    expected[i] = Case::digest(i, reinterpret_cast<curandDiscreteDistribution_t>(table.data()));
  }
  curandDiscreteDistribution_t on_card = nullptr;
  REQUIRE(curandCreatePoissonDistribution(40, &on_card) == CURAND_STATUS_SUCCESS);
  const auto seen = gpu_output<std::uint64_t>(n, [&](std::uint64_t* out, std::size_t) {
    write_digests<Case><<<n / threads, threads>>>(out, on_card);
  });
  CHECK(curandDestroyDistribution(on_card) == CURAND_STATUS_SUCCESS);
  return equal_values(seen, expected);
}

// Threads share one subsequence, and each skips to a stretch of its own, as photon codes do.
__global__ void draw_stretches(unsigned* out, unsigned stride, unsigned length) {
  __shared__ curandState states[threads];
  curandState* state = &states[threadIdx.x];
  curand_init(1, 2, 0, state);
  skipahead(1ull * stride * threadIdx.x, state);
  for (unsigned k = 0; k < length; ++k) out[threadIdx.x * length + k] = curand(state);
}

std::vector<unsigned> stretches(unsigned stride, unsigned length) {
  return gpu_output<unsigned>(std::size_t{threads} * length, [&](unsigned* out, std::size_t) {
    draw_stretches<<<1, threads>>>(out, stride, length);
  });
}

}  // namespace

TEST_CASE("GPU: the stand-in's states have the CPU's bits in a fast-math kernel") {
  CHECK_PASSES(gpu_equals_cpu<PseudoRandom<curandState>>());
  CHECK_PASSES(gpu_equals_cpu<PseudoRandom<curandStateMRG32k3a>>());
  CHECK_PASSES(gpu_equals_cpu<PseudoRandom<curandStatePhilox4_32_10_t>>());
  CHECK_PASSES(gpu_equals_cpu<Sobol>());
}

TEST_CASE("GPU: threads that skip to their stretches draw one unbroken sequence") {
  const std::vector<unsigned> seen = stretches(100, 100);
  curandState state;
  curand_init(1, 2, 0, &state);
  std::vector<unsigned> expected(seen.size());
  for (unsigned& word : expected) word = curand(&state);
  CHECK_PASSES(equal_values(seen, expected));
}

TEST_CASE("GPU: threads that skip too little repeat each other, as they do with cuRAND") {
  const std::vector<unsigned> seen = stretches(99, 100);
  CHECK(seen[99] == seen[100]);
  CHECK_FINDS("repeat");
}
