// Brownian dynamics: at each step, every particle takes a normal kick along each axis. The kick is
// keyed by step and particle, so a run can be stopped, moved or split, and ends on the same bits.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include "cuda_check.hpp"
#include "cuda_stream_order.hpp"
#include "gpurand/engine.hpp"
#include "gpurand/generator.hpp"

struct curandStateXORWOW;

namespace philox_stateless::brownian {

inline constexpr std::uint64_t max_particles = std::uint64_t{1} << 32;  // an engine's items

// Sixteen bytes, which a thread loads and stores in one piece.
struct alignas(16) Particle {
  float x, y, z;
  float kick;  // the deviation of one step along one axis: sqrt(2 D dt)
};

// fmaf is written out, so that no compiler chooses how to round.
GPURAND_INLINE Particle displaced(Particle p, float dx, float dy, float dz) {
  return {fmaf(p.kick, dx, p.x), fmaf(p.kick, dy, p.y), fmaf(p.kick, dz, p.z), p.kick};
}

// [moved]
GPURAND_INLINE Particle moved(Particle p, std::uint64_t seed, std::uint64_t step,
                              std::uint32_t id) {
  const auto noise = gpurand::engine(seed, step, id).draw_block(gpurand::normal<float>());
  return displaced(p, noise[0], noise[1], noise[2]);
}
// [/moved]

inline void require_32_bit_ids(gpurand::position at, std::size_t n) {
  if (n > max_particles || at.index > max_particles - n) {
    throw std::invalid_argument("a particle's id must be below 2^32");
  }
}

// step.cu, step_on_cpu.cpp: one step for n particles. at.stream is the step, and at.index the first
// particle's id.
void step_on_gpu(gpurand::position at, Particle* particles, std::size_t n,
                 cudaStream_t cuda_stream = nullptr);
void step_on_cpu(gpurand::position at, Particle* particles, std::size_t n);

// curand_steps.cu: the same step with cuRAND's normals, for comparison.
void step_with_curand_philox(gpurand::position at, Particle* particles, std::size_t n,
                             cudaStream_t cuda_stream = nullptr);

class StoredStates {
 public:
  StoredStates(std::uint64_t seed, std::size_t n);
  void step(Particle* particles, cudaStream_t cuda_stream = nullptr);
  static std::size_t bytes_per_particle();

 private:
  DeviceArray<curandStateXORWOW> states_;
  CudaStreamOrder order_;
};

}  // namespace philox_stateless::brownian
