// The same step in cuRAND's two ways. A stored state for each particle is the usual one, and moves
// three times as many bytes of state as of particle. cuRAND's Philox can be set up anew at each
// step instead, which is as fast as ours; but a CPU can't repeat its normals bit for bit.
#include <curand_kernel.h>

#include "brownian.hpp"
#include "cuda_check.hpp"

namespace philox_stateless::brownian {
namespace {

constexpr unsigned threads_per_block = 256;

unsigned blocks_for(std::size_t n) {
  return static_cast<unsigned>((n + threads_per_block - 1) / threads_per_block);
}

__device__ std::size_t particle_number() {
  return std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__global__ void set_up_states(std::uint64_t seed, curandState* states, std::size_t n) {
  const std::size_t i = particle_number();
  if (i < n) curand_init(seed, i, 0, &states[i]);
}

__global__ void move_with_states(curandState* states, Particle* particles, std::size_t n) {
  const std::size_t i = particle_number();
  if (i >= n) return;
  curandState state = states[i];
  const float2 xy = curand_normal2(&state), zw = curand_normal2(&state);
  particles[i] = displaced(particles[i], xy.x, xy.y, zw.x);
  states[i] = state;
}

__global__ void move_with_philox(gpurand::position at, Particle* particles, std::size_t n) {
  const std::size_t i = particle_number();
  if (i >= n) return;
  curandStatePhilox4_32_10_t state;
  curand_init(at.seed, at.index + i, 4 * at.stream, &state);
  const float4 noise = curand_normal4(&state);
  particles[i] = displaced(particles[i], noise.x, noise.y, noise.z);
}

}  // namespace

StoredStates::StoredStates(std::uint64_t seed, std::size_t n) : states_(n) {
  if (n == 0) return;
  CUDA_LAUNCH(set_up_states<<<blocks_for(n), threads_per_block>>>(seed, states_.data(), n));
  CUDA_CHECK(cudaStreamSynchronize(nullptr));  // step() may use another CUDA stream
}

void StoredStates::step(Particle* particles, cudaStream_t cuda_stream) {
  const std::size_t n = states_.size();
  if (n == 0) return;
  order_.wait(cuda_stream);
  CUDA_LAUNCH(move_with_states<<<blocks_for(n), threads_per_block, 0, cuda_stream>>>(states_.data(),
                                                                                     particles, n));
  order_.record(cuda_stream);
}

std::size_t StoredStates::bytes_per_particle() { return sizeof(curandState); }

void step_with_curand_philox(gpurand::position at, Particle* particles, std::size_t n,
                             cudaStream_t cuda_stream) {
  if (n == 0) return;
  CUDA_LAUNCH(
      move_with_philox<<<blocks_for(n), threads_per_block, 0, cuda_stream>>>(at, particles, n));
}

}  // namespace philox_stateless::brownian
