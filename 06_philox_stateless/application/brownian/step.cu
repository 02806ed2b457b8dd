// The stateless step reads and writes the particle and nothing else: 32 bytes, where a stored
// curandState would add 96. Its risk is the caller's: the same position twice is the same kick.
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

}  // namespace

void step_on_gpu(gpurand::position at, Particle* particles, std::size_t n,
                 cudaStream_t cuda_stream) {
  require_32_bit_ids(at, n);
  if (n == 0) return;
  const auto blocks = static_cast<unsigned>((n + threads_per_block - 1) / threads_per_block);
  CUDA_LAUNCH(move_particles<<<blocks, threads_per_block, 0, cuda_stream>>>(at, particles, n));
}

}  // namespace philox_stateless::brownian
