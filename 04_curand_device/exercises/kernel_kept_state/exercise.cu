// A puzzle: a state that is kept between launches. README.md has the task.
#include <curand_kernel.h>

#include "cuda_check.hpp"

// Runs once. It gives each of the n players a state: player i has subsequence i, and offset 0.
__global__ void set_up(std::uint64_t seed, curandState* states, unsigned n) {
  // Your code goes here.
}

// Runs once for each round. Player i draws one curand_uniform, and keeps the largest in best[i].
__global__ void play_round(curandState* states, float* best, unsigned n) {
  // Your code goes here.
}

// The checker calls these. Leave them as they are.
void launch_set_up(std::uint64_t seed, curandState* states, unsigned n) {
  CUDA_LAUNCH(set_up<<<(n + 255) / 256, 256>>>(seed, states, n));
}

void launch_round(curandState* states, float* best, unsigned n) {
  CUDA_LAUNCH(play_round<<<(n + 255) / 256, 256>>>(states, best, n));
}
