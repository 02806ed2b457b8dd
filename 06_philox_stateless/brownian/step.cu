// The stateless step reads and writes the particle and nothing else: 32 bytes, where a stored
// curandState would add 96. Its risk is the caller's: the same position twice is the same kick.
#include <stdexcept>

#include "brownian.hpp"
#include "cuda_check.hpp"

namespace philox_stateless::brownian {
namespace {

constexpr unsigned threads_per_block = 256;

__global__ void move_particles(gpurand::position at, Particle* particles, std::size_t n) {
  const std::uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  const auto id = static_cast<std::uint32_t>(at.index + i);
  if (i < n) particles[i] = moved(particles[i], at.seed, at.stream, id);
}

void require_32_bit_ids(gpurand::position at, std::size_t n) {
  if (n > max_particles || at.index > max_particles - n) {
    throw std::invalid_argument("a particle's id must be below 2^32");
  }
}

}  // namespace

void step_on_gpu(gpurand::position at, Particle* particles, std::size_t n,
                 cudaStream_t cuda_stream) {
  require_32_bit_ids(at, n);
  if (n == 0) return;
  const auto blocks = static_cast<unsigned>((n + threads_per_block - 1) / threads_per_block);
  move_particles<<<blocks, threads_per_block, 0, cuda_stream>>>(at, particles, n);
  CUDA_CHECK(cudaGetLastError());
}

void step_on_cpu(gpurand::position at, Particle* particles, std::size_t n) {
  require_32_bit_ids(at, n);
  for (std::size_t i = 0; i < n; ++i) {
    particles[i] =
        moved(particles[i], at.seed, at.stream, static_cast<std::uint32_t>(at.index + i));
  }
}

}  // namespace philox_stateless::brownian
