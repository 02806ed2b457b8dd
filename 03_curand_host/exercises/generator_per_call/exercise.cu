// The noise is slow, and never changes. README.md has the task.
#include <curand.h>

#include "cuda_check.hpp"
#include "way_in.hpp"

class Noise {
 public:
  explicit Noise(std::uint64_t seed) : seed_(seed) {}

  void fill(float* out, std::size_t n) {
    curandGenerator_t generator = nullptr;
    CUDA_CHECK(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed_));
    CUDA_CHECK(curandGenerateUniform(generator, out, n));
    CUDA_CHECK(curandDestroyGenerator(generator));
  }

 private:
  std::uint64_t seed_;
};

// The checker's way in. Leave it as it is.
course::Fill make_noise(std::uint64_t seed) { return course::fill_of<Noise>(seed); }
