// Creates, seeds and destroys a generator around every call. The offset keeps the numbers right:
// without it each call would give the same ones. Nothing saves it from paying for set-up each time.
#include <stdexcept>

#include "curand_host.hpp"

namespace curand_host {

GeneratorPerCall::GeneratorPerCall(const Kind& kind, std::uint64_t seed, Place place)
    : kind_(kind), seed_(seed), place_(place) {
  if (kind.is_sobol() || !kind.has_offset()) {
    throw std::invalid_argument(std::string("a generator per call needs a seed and a working ") +
                                "offset, and " + kind.name + " lacks one");
  }
  require_sound_seed(kind, seed);
}

void GeneratorPerCall::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  Generator generator(kind_, seed_, place_, drawn_);
  generator.fill(out, n, cuda_stream);
  drawn_ += n;
  // The kernel reads the generator's states, which are about to be freed.
  if (place_ == Place::gpu) CUDA_CHECK(cudaStreamSynchronize(cuda_stream));
}

}  // namespace curand_host
