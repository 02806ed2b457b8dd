// The C functions give lesson 06's values, and every fault comes back as a status.
#include <cstddef>
#include <future>
#include <set>

#include "gpurand/distributions.hpp"
#include "targets.hpp"

using namespace course;

namespace {

constexpr gpurand_position at{7, 3, 5};
constexpr std::size_t size = 1001;

template <class Distribution, class Function, class... Parameters>
void check_fill(Memory memory, Function function, Parameters... parameters) {
  using T = typename Distribution::value_type;
  std::vector<T> expected(size);
  for (std::size_t i = 0; i < size; ++i) {
    expected[i] =
        gpurand::value_at({at.seed, at.stream, at.index + i}, Distribution{parameters...});
  }
  const auto seen = output<T>(memory, size, [&](T* out, std::size_t n) {
    REQUIRE_OK(function(at, parameters..., out, n, target_of(memory)));
  });
  if constexpr (std::is_same_v<Distribution, gpurand::fast_normal>) {
    CHECK_PASSES(close_values(seen, expected, 2e-3));
  } else {
    CHECK_PASSES(equal_values(seen, expected));
  }
}

void check_fills(Memory memory) {
  using namespace gpurand;
  check_fill<bits32>(memory, gpurand_bits_u32);
  check_fill<bits64>(memory, gpurand_bits_u64);
  check_fill<uniform<float>>(memory, gpurand_uniform_f32, -1.f, 3.f);
  check_fill<uniform<double>>(memory, gpurand_uniform_f64, -1., 3.);
  check_fill<open_uniform<float>>(memory, gpurand_open_uniform_f32);
  check_fill<open_uniform<double>>(memory, gpurand_open_uniform_f64);
  check_fill<normal<float>>(memory, gpurand_normal_f32, -1.f, 3.f);
  check_fill<normal<double>>(memory, gpurand_normal_f64, -1., 3.);
  check_fill<fast_normal>(memory, gpurand_fast_normal_f32, -1.f, 3.f);
  check_fill<bernoulli>(memory, gpurand_bernoulli_u8, 0.3);
  check_fill<below>(memory, gpurand_below_u32, 1000u);
}

void check_written_if(bool written, const std::vector<float>& values) {
  for (const float value : values) CHECK(course::detail::is_poison(value) != written);
}

void check_nothing_written(const std::vector<float>& values) { check_written_if(false, values); }

gpurand_status status_for_plain_memory() {
  return course::gpu().properties.pageableMemoryAccess ? GPURAND_OK : GPURAND_HOST_MEMORY;
}

void check_refusals(Memory memory) {
  const gpurand_target on = target_of(memory);
  check_nothing_written(output<float>(memory, 8, [&](float* out, std::size_t n) {
    auto* words = reinterpret_cast<std::uint32_t*>(out);
    auto* askew = reinterpret_cast<float*>(reinterpret_cast<char*>(out) + 1);
    CHECK(gpurand_uniform_f32(at, 0, 1, nullptr, n, on) == GPURAND_NULL_POINTER);
    CHECK(gpurand_dropout_f32(at, 0.5f, nullptr, out, n, on) == GPURAND_NULL_POINTER);
    CHECK(gpurand_uniform_f32(at, 0, 1, askew, 1, on) == GPURAND_MISALIGNED_POINTER);
    CHECK(gpurand_dropout_f32(at, 0.5f, out, out + 3, 4, on) == GPURAND_OVERLAPPING_ARRAYS);
    CHECK(gpurand_dropout_f32(at, 0.5f, out + 3, out, 4, on) == GPURAND_OVERLAPPING_ARRAYS);
    CHECK(gpurand_uniform_f32(at, 1, 1, out, n, on) == GPURAND_BAD_INTERVAL);
    CHECK(gpurand_normal_f32(at, 0, -1, out, n, on) == GPURAND_BAD_NORMAL);
    for (const float p : {-0.1f, 1.1f, NAN})
      CHECK(gpurand_dropout_f32(at, p, out, out, n, on) == GPURAND_BAD_PROBABILITY);
    CHECK(gpurand_below_u32(at, 0, words, n, on) == GPURAND_BAD_BOUND);
    CHECK(gpurand_bits_u32({0, 0, UINT64_MAX}, words, 2, on) == GPURAND_INDEX_OVERFLOW);
    CHECK(gpurand_bits_u32({0, 0, 0}, words, SIZE_MAX, on) == GPURAND_INDEX_OVERFLOW);
    CHECK(gpurand_bits_u32(at, words, n, gpurand_target{}) == GPURAND_BAD_TARGET);
    CHECK(gpurand_dropout_f32(at, 0.5f, nullptr, nullptr, 0, on) == GPURAND_OK);
  }));
  check_fills(memory);
}

void check_threads(Memory memory) {
  constexpr std::size_t threads = 8, calls = 50, part = 1000;
  const auto work = [](std::size_t owner, float* out, gpurand_target on) {
    gpurand_generator generator;
    gpurand_position fresh;
    int failures = gpurand_generator_for_owner(7, owner, &generator);
    for (std::size_t call = 0; call < calls; ++call) {
      failures += gpurand_next(&generator, &fresh);
      failures += gpurand_normal_f32(fresh, 0, 1, out + (owner * calls + call) * part, part, on);
    }
    return failures;
  };
  const auto run = [&](Memory where, std::launch how) {
    return output<float>(where, threads * calls * part, [&](float* out, std::size_t) {
      std::future<int> running[threads];
      for (std::size_t t = 0; t < threads; ++t)
        running[t] = std::async(how, work, t, out, target_of(where));
      for (auto& thread : running) CHECK(thread.get() == 0);
    });
  };
  const auto together = run(memory, std::launch::async);
  CHECK_PASSES(equal_values(together, run(Memory::cpu, std::launch::deferred)));
  CHECK_PASSES(looks_normal(together));
}

}  // namespace

TEST_ON_BOTH("each C fill gives the values of its distribution", check_fills)
TEST_ON_BOTH("a bad argument returns its status, writes nothing, and spoils no later call",
             check_refusals)
TEST_ON_BOTH("eight threads at once give what they give in turn", check_threads)

TEST_CASE("every status has a text of its own") {
  std::set<std::string> texts;
  constexpr int last = GPURAND_BAD_PARAMETER;
  for (int status = GPURAND_OK; status <= last; ++status) {
    texts.insert(gpurand_status_text(static_cast<gpurand_status>(status)));
  }
  CHECK(texts.size() == last + 1);
  CHECK(texts.count(gpurand_status_text(GPURAND_STATUS_MAX)) == 0);
}

TEST_CASE("the numbers and the layouts that a linked program holds stay as they are") {
  int number = 0;
  for (const gpurand_status status :
       {GPURAND_OK, GPURAND_NULL_POINTER, GPURAND_MISALIGNED_POINTER, GPURAND_OVERLAPPING_ARRAYS,
        GPURAND_BAD_INTERVAL, GPURAND_BAD_NORMAL, GPURAND_BAD_PROBABILITY, GPURAND_BAD_BOUND,
        GPURAND_INDEX_OVERFLOW, GPURAND_BAD_OWNER, GPURAND_OUT_OF_STREAMS, GPURAND_BAD_TARGET,
        GPURAND_NO_GPU, GPURAND_HOST_MEMORY, GPURAND_CUDA_FAILURE, GPURAND_OTHER_GPU,
        GPURAND_OUT_OF_MEMORY}) {
    CHECK(status == number++);
  }
  // The other statuses meet their C++ twins in the tests of refusals.
  static_assert(static_cast<int>(gpurand::errc::other_gpu) == GPURAND_OTHER_GPU &&
                static_cast<int>(gpurand::errc::out_of_memory) == GPURAND_OUT_OF_MEMORY);
  static_assert(sizeof(gpurand_generator) == 16 && sizeof(gpurand_position) == 24);
  static_assert(sizeof(gpurand_target) == 24 && offsetof(gpurand_target, cuda_stream) == 8);
  CHECK(gpurand_cpu().kind == 1);
  CHECK(gpurand_gpu(nullptr).kind == 2);
  CHECK(gpurand_gpu_replayable(nullptr, nullptr).kind == 3);
}

TEST_CASE("a generator that can't give a position says so, and stays as it was") {
  gpurand_generator generator{7, 0};
  gpurand_position fresh{};
  CHECK(gpurand_generator_for_owner(7, 1 << 20, &generator) == GPURAND_BAD_OWNER);
  CHECK(gpurand_generator_for_owner(7, 1, nullptr) == GPURAND_NULL_POINTER);
  CHECK(gpurand_next(nullptr, &fresh) == GPURAND_NULL_POINTER);
  CHECK(gpurand_next(&generator, nullptr) == GPURAND_NULL_POINTER);
  CHECK(gpurand_take(&generator, std::uint64_t{1} << 44, &fresh) == GPURAND_OUT_OF_STREAMS);
  CHECK(generator.next_stream == 0);
  REQUIRE_OK(gpurand_take(&generator, (std::uint64_t{1} << 44) - 1, &fresh));
  CHECK(fresh.seed == 7);
  CHECK(gpurand_next(&generator, &fresh) == GPURAND_OUT_OF_STREAMS);
}

TEST_CASE("the GPU target refuses host memory out of its reach, or says that there is no GPU") {
  int gpus = 0;
  const bool has_gpu = cudaGetDeviceCount(&gpus) == cudaSuccess && gpus > 0;
  const gpurand_status expected = has_gpu ? status_for_plain_memory() : GPURAND_NO_GPU;
  check_written_if(expected == GPURAND_OK, cpu_output<float>(8, [&](float* out, std::size_t n) {
                     CHECK(gpurand_uniform_f32(at, 0, 1, out, n, gpurand_gpu(nullptr)) == expected);
                     if (has_gpu) CUDA_CHECK(cudaDeviceSynchronize());
                   }));
  check_fills(has_gpu ? Memory::gpu : Memory::cpu);
}

TEST_CASE("GPU: an input or a generator in host memory is treated as an output is") {
  const float input[8] = {};
  gpurand_generator generator{7, 0};
  const gpurand_status expected = status_for_plain_memory();
  check_written_if(
      expected == GPURAND_OK, gpu_output<float>(8, [&](float* out, std::size_t n) {
        CHECK(gpurand_dropout_f32(at, 0.5f, input, out, n, gpurand_gpu(nullptr)) == expected);
        CHECK(gpurand_uniform_f32(at, 0, 1, out, n, gpurand_gpu_replayable(nullptr, &generator)) ==
              expected);
        CHECK(gpurand_advance(&generator, 1, gpurand_gpu(nullptr)) == expected);
        CHECK(gpurand_uniform_f32(at, 0, 1, out, n, gpurand_gpu_replayable(nullptr, nullptr)) ==
              GPURAND_NULL_POINTER);
      }));
  check_fills(Memory::gpu);
}

TEST_CASE("GPU: a failed launch is a status, and leaves the context usable") {
  check_nothing_written(gpu_output<float>(8, [&](float* out, std::size_t n) {
    // CUDA refuses work in the default stream while a blocking stream is being captured.
    cudaStream_t capturing = nullptr;
    CUDA_CHECK(cudaStreamCreate(&capturing));
    CUDA_CHECK(cudaStreamBeginCapture(capturing, cudaStreamCaptureModeGlobal));
    CHECK(gpurand_uniform_f32(at, 0, 1, out, n, gpurand_gpu(nullptr)) == GPURAND_CUDA_FAILURE);
    CHECK(cudaPeekAtLastError() == cudaSuccess);
    cudaGraph_t spoiled = nullptr;
    cudaStreamEndCapture(capturing, &spoiled);
    cudaGetLastError();
    CUDA_CHECK(cudaStreamDestroy(capturing));
  }));
  check_fills(Memory::gpu);
}

TEST_CASE("GPU: the caller's earlier error is neither reported nor cleared") {
  CHECK_PASSES(all_written(gpu_output<float>(8, [&](float* out, std::size_t n) {
    void* too_much = nullptr;
    REQUIRE(cudaMalloc(&too_much, std::size_t{1} << 60) == cudaErrorMemoryAllocation);
    CHECK(gpurand_uniform_f32(at, 0, 1, out, n, gpurand_gpu(nullptr)) == GPURAND_OK);
    CHECK(cudaGetLastError() == cudaErrorMemoryAllocation);
  })));
}
