// This case ruins the CUDA context, so it has a program of its own.
#include "gpurand/generator.hpp"
#include "targets.hpp"

TEST_CASE("GPU: a generator that runs out on the device fails, and repeats no numbers") {
  const DeviceArray<gpurand_generator> generator(
      std::vector<gpurand_generator>{{7, gpurand::generator::streams_per_owner - 4}});
  REQUIRE_OK(gpurand_advance(generator.data(), 3, gpurand_gpu(nullptr)));
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  REQUIRE_OK(gpurand_advance(generator.data(), 1, gpurand_gpu(nullptr)));
  CHECK(cudaDeviceSynchronize() != cudaSuccess);
}
