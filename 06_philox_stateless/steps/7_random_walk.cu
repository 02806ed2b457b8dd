// When one item draws many numbers, the engine's arithmetic is most of the work. gpurand::engine
// pays ten Philox rounds for every four words. gpurand::quick_engine pays them once, to start a
// much cheaper generator. It gives different numbers, and it can't jump ahead.
// Run it alone: ./course run 06 --step 7
#include "cuda_check.hpp"
#include "gpurand/engine.hpp"
#include "gpurand/quick_engine.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

constexpr unsigned threads_per_block = 256;

// [walk]
// Where one walker ends, if it tosses a coin at each step and goes right or left.
// Engine is gpurand::engine or gpurand::quick_engine: both are built and used in the same way.
template <class Engine>
__host__ __device__ int walk(gpurand::position at, std::uint32_t walker) {
  Engine random(at.seed, at.stream, walker);
  const gpurand::bernoulli coin(0.5);  // gives 1 half of the time, and otherwise 0
  int place = 0;
  for (int step = 0; step < steps_of_a_walk; ++step) place += random.draw(coin) ? 1 : -1;
  return place;
}
// [/walk]

template <class Engine>
__global__ void walk_all(gpurand::position at, int* ends, std::uint32_t n) {
  const std::uint32_t walker = blockIdx.x * blockDim.x + threadIdx.x;
  if (walker < n) ends[walker] = walk<Engine>(at, walker);
}

}  // namespace

void walk_on_gpu(WalkEngine engine, gpurand::position at, int* ends, std::uint32_t n,
                 cudaStream_t cuda_stream) {
  if (n == 0) return;
  const unsigned blocks = (n - 1) / threads_per_block + 1;
  if (engine == WalkEngine::quick) {
    CUDA_LAUNCH(walk_all<gpurand::quick_engine>
                <<<blocks, threads_per_block, 0, cuda_stream>>>(at, ends, n));
  } else {
    CUDA_LAUNCH(walk_all<gpurand::engine>
                <<<blocks, threads_per_block, 0, cuda_stream>>>(at, ends, n));
  }
}

std::vector<int> walk_on_cpu(WalkEngine engine, gpurand::position at, std::uint32_t n) {
  std::vector<int> ends(n);
  for (std::uint32_t walker = 0; walker < n; ++walker) {
    ends[walker] = engine == WalkEngine::quick ? walk<gpurand::quick_engine>(at, walker)
                                               : walk<gpurand::engine>(at, walker);
  }
  return ends;
}

}  // namespace philox_stateless
