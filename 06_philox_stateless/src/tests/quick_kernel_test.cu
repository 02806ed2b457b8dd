// The quick engine, the port and math.hpp in kernels. This file is compiled with --use_fast_math.
#include <curand_kernel.h>

#include "math_cases.hpp"
#include "quick_cases.hpp"
#include "sampler_cases.hpp"
#include "testing/testing.hpp"

using namespace course;

namespace {

constexpr unsigned threads = 256, n = 256 * threads;

template <class Case>
__global__ void write_case(std::uint64_t* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = Case::digest(i);
}

template <class Case>
Verdict gpu_equals_cpu() {
  std::vector<std::uint64_t> expected(n);
  for (unsigned i = 0; i < n; ++i) expected[i] = Case::digest(i);
  const auto launch = [](std::uint64_t* out, std::size_t) {
    write_case<Case><<<n / threads, threads>>>(out);
  };
  return equal_values(gpu_output<std::uint64_t>(n, launch), expected);
}

struct QuickDraws {
  __host__ __device__ static std::uint64_t digest(unsigned i) { return mixed_quick_draws(i); }
};

struct PortedDraws {
  __host__ __device__ static std::uint64_t digest(unsigned i) { return ported_draws(i); }
};

template <class T>
struct Math {
  __host__ __device__ static std::uint64_t digest(unsigned i) {
    const T x = math_argument<T>(i), y = math_argument<T>(n + i / 8);
    const MathValues<T> values = math_values(x);
    Digest digest;
    for (const T value : values.of) digest.add(value);
    digest.add(gpurand::math::divide(x, y), gpurand::math::fma(x, y, x));
    return digest.hash;
  }
};

template <class State>
__global__ void normals_from_shared_states(float* out) {
  __shared__ State states[threads];
  curand_init(1, threadIdx.x, 0, &states[threadIdx.x]);
  for (unsigned i = threadIdx.x; i < n; i += threads) out[i] = curand_normal(&states[threadIdx.x]);
}

__global__ void fast_normals(float* out) {
  gpurand::quick_engine random(1, 2, 3);
  for (unsigned i = 0; i < n; ++i) out[i] = random.draw(gpurand::fast_normal(1, 2));
}

}  // namespace

TEST_CASE("GPU: a quick engine and the port have the CPU's bits in a fast-math kernel") {
  CHECK_PASSES(gpu_equals_cpu<QuickDraws>());
  CHECK_PASSES(gpu_equals_cpu<PortedDraws>());
}

TEST_CASE("GPU: samplers made in a fast-math kernel have the CPU's bits at any parameters") {
  CHECK_PASSES(gpu_equals_cpu<AwkwardDraws>());
  CHECK_FINDS("repeat");  // the same words choose the parameters of every sampler
}

TEST_CASE("GPU: math.hpp has the CPU's bits in a fast-math kernel") {
  CHECK_PASSES(gpu_equals_cpu<Math<float>>());
  CHECK_PASSES(gpu_equals_cpu<Math<double>>());
}

TEST_CASE("GPU: one kernel takes cuRAND's state or the port's, in shared memory") {
  for (const auto kernel :
       {normals_from_shared_states<curandState>, normals_from_shared_states<gpurand::state>}) {
    const auto launch = [&](float* out, std::size_t) { kernel<<<1, threads>>>(out); };
    CHECK_PASSES(looks_normal(gpu_output<float>(n, launch)));
  }
}

TEST_CASE("GPU: a quick engine's fast normals are close to its portable ones") {
  gpurand::quick_engine random(1, 2, 3);
  std::vector<float> expected(n);
  for (float& value : expected) value = random.draw(gpurand::normal<float>(1, 2));
  const auto launch = [](float* out, std::size_t) { fast_normals<<<1, 1>>>(out); };
  CHECK_PASSES(close_values(gpu_output<float>(n, launch), expected, 1e-3));
}
