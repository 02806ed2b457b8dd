// Creates a cuRAND generator once and keeps it, because setting up its states costs far more than a
// small call. All that cuRAND would refuse late, or accept and get wrong, is refused here.
// Run it alone: ./course run 03 --step 1
#include <stdexcept>

#include "curand_host.hpp"

namespace curand_host {
namespace {

// cuRAND counts Sobol points in one of their words, and XORWOW's words in 64 bits. When that count
// overflows, it gives the first values again. The other generators go on.
std::uint64_t left_from(const Kind& kind, std::uint64_t offset) {
  if (kind.is_sobol() && !kind.has_64_bit_words()) return (std::uint64_t{1} << 32) - offset;
  const bool overflows = kind.is_sobol() || kind.type == CURAND_RNG_PSEUDO_XORWOW;
  return overflows && offset != 0 ? UINT64_MAX - offset + 1 : UINT64_MAX;
}

}  // namespace

Generator::Generator(const Kind& kind, Place place, std::uint64_t offset)
    : kind_(kind), place_(place), left_(left_from(kind, offset)) {
  const std::string name = kind.name;
  if (place == Place::cpu && kind.gpu_only()) {
    throw std::invalid_argument(name + " is tuned to a card, and does not run on the CPU");
  }
  if (offset != 0 && !kind.has_offset()) {
    throw std::invalid_argument(name + " cannot skip ahead correctly, so its offset must be 0");
  }
  const auto create = place == Place::gpu ? curandCreateGenerator : curandCreateGeneratorHost;
  curandGenerator_t handle = nullptr;
  CUDA_CHECK(create(&handle, kind.type));
  handle_.reset(handle);
  CUDA_CHECK(curandSetGeneratorOrdering(handle, kind.ordering));
  if (offset != 0) CUDA_CHECK(curandSetGeneratorOffset(handle, offset));
}

Generator::Generator(const Kind& kind, std::uint64_t seed, Place place, std::uint64_t offset)
    : Generator(kind, place, offset) {
  if (kind.is_sobol()) {
    throw std::invalid_argument(std::string(kind.name) + " has no seed; use Generator::sobol");
  }
  require_sound_seed(kind, seed);
  CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(handle_.get(), seed));
  set_up();
}

Generator Generator::sobol(const Kind& kind, unsigned dimensions, Place place,
                           std::uint64_t offset) {
  const std::string name = kind.name;
  if (!kind.is_sobol()) throw std::invalid_argument(name + " is not a Sobol generator");
  if (dimensions < 1 || dimensions > max_dimensions) {
    throw std::invalid_argument("Sobol points have 1 to " + std::to_string(max_dimensions) +
                                " dimensions, not " + std::to_string(dimensions));
  }
  if (!kind.has_64_bit_words() && offset > UINT32_MAX) {
    throw std::invalid_argument(name + " has 2^32 points, so its offset must be below that");
  }
  Generator generator(kind, place, offset);
  generator.dimensions_ = dimensions;
  CUDA_CHECK(curandSetQuasiRandomGeneratorDimensions(generator.handle_.get(), dimensions));
  generator.set_up();
  return generator;
}

void Generator::set_up() {
  CUDA_CHECK(curandGenerateSeeds(handle_.get()));  // or the first call would pay for it
  // That ran in the default stream, for which a caller's non-blocking stream does not wait.
  if (place_ == Place::gpu) CUDA_CHECK(cudaStreamSynchronize(nullptr));
}

}  // namespace curand_host
