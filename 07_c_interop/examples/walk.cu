// The library in one small program. Run it: ./course run 07_c_interop/examples/walk.cu
#include <cstdio>
#include <exception>

#include "cuda_check.hpp"

// [ten]
#include <gpurand/fill.hpp>
#include <gpurand/quick_engine.hpp>

__global__ void walk(gpurand::position at, float* x) {
  gpurand::quick_engine random(at.seed, at.stream, threadIdx.x);  // one for each walker
  for (int step = 0; step < 100; ++step) x[threadIdx.x] += random.draw(gpurand::normal<float>());
}

void simulate(gpurand::generator& generator, float* x, unsigned n) {
  gpurand::fill(generator.next(), gpurand::uniform<float>(-1, 1), x, n, gpurand::gpu());
  walk<<<1, n>>>(generator.next(), x);
}
// [/ten]

int main() try {
  gpurand::generator generator{1234};
  const DeviceArray<float> x(256);
  simulate(generator, x.data(), 256);
  CUDA_CHECK(cudaGetLastError());
  std::printf("walker 0 ends at %.6f\n", x.to_host()[0]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
