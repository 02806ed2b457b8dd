#include "targets.hpp"

using namespace course;

TEST_CASE("GPU: a replayed graph gives new numbers, equal to direct calls, across a restart") {
  constexpr std::size_t n = 600'001;
  constexpr std::uint64_t streams = 2;
  const CudaStream cuda_stream;
  const DeviceArray<float> data(n);
  const DeviceArray<gpurand_generator> device_copy(1);

  // [capture]
  const CudaGraph graph(cuda_stream, [&] {
    const gpurand_target on = gpurand_gpu_replayable(cuda_stream, device_copy.data());
    REQUIRE_OK(gpurand_normal_f32({0, 0, 0}, 0, 1, data.data(), n, on));
    REQUIRE_OK(gpurand_dropout_f32({0, 1, 0}, 0.5f, data.data(), data.data(), n, on));
  });
  const auto replay = [&](gpurand_generator& generator) {
    CUDA_CHECK(cudaMemcpyAsync(device_copy.data(), &generator, sizeof generator,
                               cudaMemcpyHostToDevice, cuda_stream));
    gpurand_position first;
    REQUIRE_OK(gpurand_take(&generator, streams, &first));
    graph.launch(cuda_stream);
    return data.to_host();
  };
  // [/capture]

  const auto call_directly = [&](gpurand_generator& generator) {
    std::vector<float> values(n);
    gpurand_position at;
    REQUIRE_OK(gpurand_next(&generator, &at));
    REQUIRE_OK(gpurand_normal_f32(at, 0, 1, values.data(), n, gpurand_cpu()));
    REQUIRE_OK(gpurand_next(&generator, &at));
    REQUIRE_OK(gpurand_dropout_f32(at, 0.5f, values.data(), values.data(), n, gpurand_cpu()));
    return values;
  };

  // The third replay carries into the stream's high word.
  gpurand_generator replayed{0x123456789abcdef, 0xfffffffb}, direct = replayed;
  std::vector<float> previous;
  for (int step = 0; step < 3; ++step) {
    const std::vector<float> values = replay(replayed);
    CHECK_PASSES(equal_values(values, call_directly(direct)));
    if (step > 0) CHECK_PASSES(uncorrelated(values, previous));
    previous = values;
  }
  gpurand_generator restarted{replayed.seed, replayed.next_stream};
  CHECK_PASSES(equal_values(call_directly(restarted), call_directly(direct)));
  CHECK_PASSES(equal_values(replay(restarted), call_directly(direct)));
}
