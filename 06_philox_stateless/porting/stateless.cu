// The port without an array of states or a set-up kernel. Each launch must pass another
// number, or the walkers repeat their steps.
#include <cstdio>
#include <gpurand/curand_port.hpp>
using State = gpurand::state;

#include "cuda_check.hpp"
#include "walk.hpp"

// [kernel]
__global__ void advance(int launch, float* x) {
  const unsigned walker = blockIdx.x * blockDim.x + threadIdx.x;
  if (walker >= walkers) return;
  State state;
  curand_init(seed, walker, launch, &state);
  x[walker] = walk(x[walker], &state);
}
// [/kernel]

int main() try {
  const DeviceArray<float> x(std::vector<float>(walkers, 0));
  for (int launch = 0; launch < launches; ++launch) {
    CUDA_LAUNCH(advance<<<blocks, threads>>>(launch, x.data()));
  }
  std::fputs(summary(x.to_host()).c_str(), stdout);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
