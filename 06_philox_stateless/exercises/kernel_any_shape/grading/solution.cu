// The thread's number decides which stars it works on, and nothing else. The engine is made from
// the star's number, so a star has the same brightness whichever thread comes to it.
#include <gpurand/engine.hpp>

#include "cuda_check.hpp"

__global__ void shine(std::uint64_t seed, std::uint64_t stream, float* brightness, unsigned n) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  for (unsigned star = thread; star < n; star += threads) {
    gpurand::engine random(seed, stream, star);  // this costs next to nothing
    brightness[star] = random.draw(gpurand::uniform<float>());
  }
}

void launch_shine(std::uint64_t seed, std::uint64_t stream, float* brightness, unsigned n,
                  unsigned blocks, unsigned threads) {
  CUDA_LAUNCH(shine<<<blocks, threads>>>(seed, stream, brightness, n));
}
