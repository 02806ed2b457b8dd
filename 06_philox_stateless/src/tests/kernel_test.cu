// The headers inside a user's kernels. This file is compiled with --use_fast_math.
#include <thrust/random/uniform_int_distribution.h>

#include <cstdlib>

#include "cases.hpp"
#include "gpu/free_memory.hpp"
#include "gpurand/engine.hpp"
#include "gpurand/fill.hpp"
#include "subjects.hpp"
#include "testing/testing.hpp"
#include "varied.hpp"

using namespace course;
using gpurand::position;

namespace {

constexpr unsigned threads = 256, size = 256 * threads;
constexpr position start{1, 2, 3};

// With arrays of parameters, the kernel also runs the distribution's constructor.
template <class Distribution, class T, class... Arrays>
__global__ void write_values(position at, Distribution distribution, T* out, bool use_arrays,
                             Arrays... arrays) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (use_arrays) ((distribution = arrays[i]), ...);
  out[i] = value_or_nan({at.seed, at.stream, at.index + i}, distribution);
}

// Holds what launch(out) writes equal to the subject's values.
void check_kernel(const Subject& subject, const std::function<void(void* out)>& launch) {
  CAPTURE(subject.name);
  if (!subject.same_bits_on_gpu) return;
  CHECK_PASSES(
      equal_values(subject.output(Memory::gpu, size, 0, launch), subject.values_at(start, size)));
}

template <class Distribution, class... Arrays>
void check_examples(const Arrays&... arrays) {
  using T = typename Distribution::value_type;
  for (auto& example : facts<Distribution>().examples) {
    const auto tables = move_tables(example.distribution, Memory::gpu);
    check_kernel(subjects().named(example.name), [&](void* out) {
      write_values<<<size / threads, threads>>>(start, example.distribution, static_cast<T*>(out),
                                                false, arrays...);
    });
  }
}

template <class Distribution, class Usual>
void check_in_kernel(const std::string& type, const Usual& usual) {
  using T = typename Distribution::value_type;
  if constexpr (constexpr unsigned count = Distribution::parameters::count; count == 0) {
    check_examples<Distribution>();
  } else {
    constexpr unsigned every = (1u << count) - 1;
    const Varied<Distribution> varied(usual, every, Memory::gpu, size);
    check_examples<Distribution>(varied.from(0));
    check_kernel(subjects().named(name_with_arrays(type, every)), [&](void* out) {
      write_values<<<size / threads, threads>>>(start,
                                                facts<Distribution>().examples[0].distribution,
                                                static_cast<T*>(out), true, varied.from(0));
    });
  }
}

// Makes its distributions on the spot, since their constructors do arithmetic too.
__host__ __device__ double mixed_draws(std::uint32_t item, float low, float high) {
  gpurand::engine random(1, 2, item);
  random.discard(item % 7);
  gpurand::thrust_engine adapted(1, 3, item);
  switch (item % 5) {
    case 0:
      return gpurand::detail::bits_of(random.draw(gpurand::uniform<float>(low, high)));
    case 1:
      return random.draw(gpurand::normal<double>(1, 2));
    case 2:
      return random.draw_block(gpurand::normal<float>(1, 2))[item % 4];
    case 3:
      return random.draw(gpurand::bernoulli(0.3));
    default:
      return thrust::uniform_int_distribution<int>(0, 1023)(adapted);
  }
}

__global__ void write_mixed_draws(float low, float high, double* out) {
  out[threadIdx.x] = mixed_draws(threadIdx.x, low, high);
}

__global__ void draw_with_bad_parameters(double p, float end, float* out) {
  gpurand::engine random(1, 2, threadIdx.x);
  out[2 * threadIdx.x] = random.draw(gpurand::bernoulli(p));
  out[2 * threadIdx.x + 1] = random.draw(gpurand::uniform<float>(end, end)) - end + 1;
}

template <class Distribution, class T>
__global__ void count_wrong(position at, Distribution distribution, const T* values, std::size_t n,
                            unsigned long long* wrong) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    if (values[i] != gpurand::value_at({at.seed, at.stream, at.index + i}, distribution))
      atomicAdd(wrong, 1);
  }
}

template <class Distribution>
void check_huge_fill(const Distribution& distribution, std::uint64_t index) {
  using T = typename Distribution::value_type;
  const position at{1, 2, index};
  const std::size_t n = (std::size_t{1} << 32) + 12'345;
  if (skips_for_gpu_memory(sizeof(T) * n)) return;
  const DeviceArray<T> values(n);
  const DeviceArray<unsigned long long> wrong(std::vector<unsigned long long>{0});
  const auto wrong_so_far = [&](std::size_t count) {
    count_wrong<<<4096, threads>>>(at, distribution, values.data(), count, wrong.data());
    CUDA_CHECK(cudaGetLastError());
    return wrong.to_host()[0];
  };
  CUDA_CHECK(cudaMemset(values.data(), poison_byte, values.bytes()));
  REQUIRE(wrong_so_far(1000) == 1000);  // the counting works
  gpurand::fill(at, distribution, values.data(), n, gpurand::gpu());
  CHECK(wrong_so_far(n) == 1000);
}

}  // namespace

TEST_CASE("GPU: values in a fast-math kernel have the CPU's bits") {
#define CHECK_IN_KERNEL(D, name, parameters) check_in_kernel<D>(#D, std::make_tuple parameters);
  GPURAND_FOR_EACH_DISTRIBUTION(CHECK_IN_KERNEL)
#define CHECK_WITH_TABLE(D, ...) check_examples<D>();
  GPURAND_FOR_EACH_TABLE_DISTRIBUTION(CHECK_WITH_TABLE)
}

TEST_CASE("GPU: an engine in a fast-math kernel has the CPU's bits") {
  const float tiny = 1e-42f;
  std::vector<double> expected(threads);
  for (unsigned item = 0; item < threads; ++item) expected[item] = mixed_draws(item, -tiny, tiny);
  const auto launch = [&](double* out, std::size_t) {
    write_mixed_draws<<<1, threads>>>(-tiny, tiny, out);
  };
  CHECK_PASSES(equal_values(gpu_output<double>(threads, launch), expected));
}

TEST_CASE("GPU: in a kernel, bernoulli(1.0000001) is always true and uniform(2, 2) is 2") {
  const auto launch = [](float* out, std::size_t) {
    draw_with_bad_parameters<<<1, threads>>>(1.0000001, 2, out);
  };
  CHECK_PASSES(
      equal_values(gpu_output<float>(2 * threads, launch), std::vector<float>(2 * threads, 1)));
}

TEST_CASE("GPU: a huge fill of over 2^32 bytes is right everywhere") {
  if (needs_card("has room for 2^32 values")) return;
  check_huge_fill(gpurand::bernoulli(0.5), 4);
  check_huge_fill(gpurand::bernoulli(0.5), 5);
}

TEST_CASE("GPU: a huge fill of over 2^32 floats is right everywhere") {
  if (needs_card("has room for 2^32 values")) return;
  check_huge_fill(gpurand::uniform<float>(), 4);
  check_huge_fill(gpurand::uniform<float>(), 7);
}

TEST_CASE("GPU: a fill takes its turn in the caller's CUDA stream, and only there") {
  const std::size_t n = 1 << 20;
  const gpurand::uniform<float> uniform;
  const CudaStream cuda_stream;
  const DeviceArray<float> filled(n), copied(n);
  // A capture fails on an allocation or a wait, and leaves out a launch in another stream.
  const CudaGraph graph(cuda_stream, [&] {
    CUDA_CHECK(cudaMemsetAsync(filled.data(), poison_byte, filled.bytes(), cuda_stream));
    gpurand::fill({1, 2, 0}, uniform, filled.data(), n, gpurand::gpu(cuda_stream));
    CUDA_CHECK(cudaMemcpyAsync(copied.data(), filled.data(), filled.bytes(),
                               cudaMemcpyDeviceToDevice, cuda_stream));
  });
  graph.launch(cuda_stream);
  CHECK_PASSES(equal_values(copied.to_host(), values_at({1, 2, 0}, uniform, n)));
}
