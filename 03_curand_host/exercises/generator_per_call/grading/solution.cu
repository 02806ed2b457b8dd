// A cuRAND generator is thousands of states and a place in their sequences. Building it anew at
// each call pays for all those states again, and goes back to the first number.
#include <curand.h>

#include <memory>

#include "cuda_check.hpp"
#include "way_in.hpp"

class Noise {
 public:
  explicit Noise(std::uint64_t seed) {
    curandGenerator_t generator = nullptr;
    CUDA_CHECK(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    generator_.reset(generator);  // owned before anything else can throw
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed));
  }

  // The generator carries on by itself, so there is no seed or offset to look after.
  void fill(float* out, std::size_t n) {
    CUDA_CHECK(curandGenerateUniform(generator_.get(), out, n));
  }

 private:
  // unique_ptr destroys the generator once, and makes Noise move-only.
  struct Destroy {
    void operator()(curandGenerator_t generator) const { curandDestroyGenerator(generator); }
  };
  std::unique_ptr<curandGenerator_st, Destroy> generator_;
};

// The checker's way in. Leave it as it is.
course::Fill make_noise(std::uint64_t seed) { return course::fill_of<Noise>(seed); }
