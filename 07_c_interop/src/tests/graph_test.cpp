// CUDA graphs: the replayable target, and the call that advances its generator.
#include "gpurand/target.hpp"
#include "targets.hpp"

using namespace course;

namespace {

constexpr std::size_t n = 600'001;

std::vector<float> call_directly(gpurand_generator& generator) {
  std::vector<float> values(n);
  gpurand_position at;
  REQUIRE_OK(gpurand_next(&generator, &at));
  REQUIRE_OK(gpurand_normal_f32(at, 0, 1, values.data(), n, gpurand_cpu()));
  REQUIRE_OK(gpurand_next(&generator, &at));
  REQUIRE_OK(gpurand_dropout_f32(at, 0.5f, values.data(), values.data(), n, gpurand_cpu()));
  return values;
}

void check_advance(Memory memory) {
  constexpr std::uint64_t per_owner = gpurand::generator::streams_per_owner;
  const GuardedBuffer<gpurand_generator> generator(
      memory, std::vector<gpurand_generator>{{7, 2 * per_owner - 9}});
  const auto next_stream = [&] { return generator.values()[0].next_stream; };
  const gpurand_target on = target_of(memory);

  CHECK(gpurand_advance(nullptr, 1, on) == GPURAND_NULL_POINTER);
  CHECK(gpurand_advance(generator.data(), 0, on) == GPURAND_OUT_OF_STREAMS);
  CHECK(gpurand_advance(generator.data(), per_owner, on) == GPURAND_OUT_OF_STREAMS);
  CHECK(gpurand_advance(generator.data(), 1, gpurand_target{}) == GPURAND_BAD_TARGET);
  REQUIRE_OK(gpurand_advance(generator.data(), 5, on));
  CHECK(next_stream() == 2 * per_owner - 4);

  // Three are left. spent_test.cpp asks a GPU for more.
  if (memory == Memory::cpu) {
    CHECK(gpurand_advance(generator.data(), 5, on) == GPURAND_OUT_OF_STREAMS);
  }
  REQUIRE_OK(gpurand_advance(generator.data(), 3, on));
  CHECK(next_stream() == 2 * per_owner - 1);
  CHECK(generator.values()[0].seed == 7);
}

}  // namespace

TEST_ON_BOTH("advancing a generator never takes it into the next owner's streams", check_advance)

TEST_CASE("GPU: a replayed graph gives new numbers, equal to direct calls, across a restart") {
  // The third replay carries into the stream's high word.
  gpurand_generator direct{0x123456789abcdef, 0xfffffffb};
  const CudaStream cuda_stream;
  const DeviceArray<float> data(n);
  const DeviceArray<gpurand_generator> device_copy(std::vector<gpurand_generator>{direct});

  // [capture]
  const CudaGraph graph(cuda_stream, [&] {
    const gpurand_target on = gpurand_gpu_replayable(cuda_stream, device_copy.data());
    REQUIRE_OK(gpurand_normal_f32({0, 0, 0}, 0, 1, data.data(), n, on));
    REQUIRE_OK(gpurand_dropout_f32({0, 1, 0}, 0.5f, data.data(), data.data(), n, on));
    REQUIRE_OK(gpurand_advance(device_copy.data(), 2, on));
  });
  // [/capture]

  std::vector<float> previous;
  for (int step = 0; step < 3; ++step) {
    graph.launch(cuda_stream);
    const std::vector<float> values = data.to_host();
    CHECK_PASSES(equal_values(values, call_directly(direct)));
    if (step > 0) CHECK_PASSES(uncorrelated(values, previous));
    previous = values;
  }
  gpurand_generator checkpoint = device_copy.to_host()[0];
  CHECK_PASSES(equal_values(call_directly(checkpoint), call_directly(direct)));

  // Back to the device, and two replays with no wait between them.
  CUDA_CHECK(
      cudaMemcpy(device_copy.data(), &checkpoint, sizeof checkpoint, cudaMemcpyHostToDevice));
  CUDA_CHECK(cudaDeviceSynchronize());
  graph.launch(cuda_stream);
  graph.launch(cuda_stream);
  call_directly(direct);
  CHECK_PASSES(equal_values(data.to_host(), call_directly(direct)));
}

TEST_CASE("GPU: the replayable target alone leaves its generator as it was") {
  gpurand_generator direct{7, 3};
  const DeviceArray<float> data(n);
  const DeviceArray<gpurand_generator> device_copy(std::vector<gpurand_generator>{direct});
  const gpurand_target on = gpurand_gpu_replayable(nullptr, device_copy.data());
  REQUIRE_OK(gpurand_normal_f32({0, 0, 0}, 0, 1, data.data(), n, on));
  REQUIRE_OK(gpurand_dropout_f32({0, 1, 0}, 0.5f, data.data(), data.data(), n, on));
  CHECK(device_copy.to_host()[0].next_stream == 3);
  CHECK_PASSES(equal_values(data.to_host(), call_directly(direct)));
}
