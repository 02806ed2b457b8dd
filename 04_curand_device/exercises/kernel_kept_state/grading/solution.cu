// A kernel's local variables end with the kernel, so whatever the next launch needs must go back to
// memory. That is true of the best draw, and it is just as true of the state.
#include <curand_kernel.h>

#include "cuda_check.hpp"

__global__ void set_up(std::uint64_t seed, curandState* states, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  curand_init(seed, i, 0, &states[i]);  // one seed for all, and a subsequence for each
}

__global__ void play_round(curandState* states, float* best, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  curandState state = states[i];
  best[i] = fmaxf(best[i], curand_uniform(&state));
  states[i] = state;  // the draw moved only the copy
}

void launch_set_up(std::uint64_t seed, curandState* states, unsigned n) {
  CUDA_LAUNCH(set_up<<<(n + 255) / 256, 256>>>(seed, states, n));
}

void launch_round(curandState* states, float* best, unsigned n) {
  CUDA_LAUNCH(play_round<<<(n + 255) / 256, 256>>>(states, best, n));
}
