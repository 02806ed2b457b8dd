// The library has step 3's kernel for every distribution, so this file needs no kernel of its own.
// A fill's last argument says where it runs. The risk is the pointer: it must be to memory that the
// chosen processor can reach.
// Run it alone: ./course run 06 --step 4
#include "gpurand/fill.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {

// [fill]
void fill_on_both(gpurand::position at, float* on_gpu, float* on_cpu, std::size_t n) {
  gpurand::fill(at, gpurand::normal<float>(0, 1), on_gpu, n, gpurand::gpu());
  gpurand::fill(at, gpurand::normal<float>(0, 1), on_cpu, n, gpurand::cpu());
}
// [/fill]

}  // namespace philox_stateless
