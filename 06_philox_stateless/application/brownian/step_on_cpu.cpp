// The same step on a CPU. A compiler may assume neither wide vectors nor a fused multiply-add, so
// the loop goes through the library's choice of vector unit.
#include "brownian.hpp"
#include "gpurand/vectorised.hpp"

namespace philox_stateless::brownian {

void step_on_cpu(gpurand::position at, Particle* particles, std::size_t n) {
  require_32_bit_ids(at, n);
  gpurand::run_vectorised([=] {
    for (std::size_t i = 0; i < n; ++i) {
      particles[i] =
          moved(particles[i], at.seed, at.stream, static_cast<std::uint32_t>(at.index + i));
    }
  });
}

}  // namespace philox_stateless::brownian
