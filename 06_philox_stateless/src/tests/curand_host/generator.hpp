// A generator of the stand-in, whose values a test can take as vectors.
#pragma once

#include <curand.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "testing/testing.hpp"

inline constexpr curandRngType_t xorwow = CURAND_RNG_PSEUDO_XORWOW,
                                 mrg32k3a = CURAND_RNG_PSEUDO_MRG32K3A,
                                 mtgp32 = CURAND_RNG_PSEUDO_MTGP32,
                                 mt19937 = CURAND_RNG_PSEUDO_MT19937,
                                 philox = CURAND_RNG_PSEUDO_PHILOX4_32_10,
                                 sobol = CURAND_RNG_QUASI_SOBOL32,
                                 scrambled_sobol = CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
                                 sobol64 = CURAND_RNG_QUASI_SOBOL64,
                                 scrambled_sobol64 = CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;

using Words = std::vector<std::uint32_t>;
using LongWords = std::vector<unsigned long long>;

class Generator {
 public:
  explicit Generator(curandRngType_t type, course::Memory memory = course::Memory::cpu)
      : memory_(memory) {
    const bool on_gpu = memory == course::Memory::gpu;
    curandGenerator_t made = nullptr;
    CUDA_CHECK((on_gpu ? curandCreateGenerator : curandCreateGeneratorHost)(&made, type));
    handle_.reset(made, curandDestroyGenerator);
  }

  operator curandGenerator_t() const { return handle_.get(); }

  // The settings can be chained. Copies are the same generator.
  Generator seed(std::uint64_t value) const {
    return set(curandSetPseudoRandomGeneratorSeed, value);
  }
  Generator offset(std::uint64_t value) const { return set(curandSetGeneratorOffset, value); }
  Generator dimensions(unsigned value) const {
    return set(curandSetQuasiRandomGeneratorDimensions, value);
  }
  Generator cuda_stream(cudaStream_t value) const { return set(curandSetStream, value); }

  template <class T, class... Parameters, class... Given>
  std::vector<T> next(curandStatus_t (*call)(curandGenerator_t, T*, std::size_t, Parameters...),
                      std::size_t n, Given... parameters) const {
    return course::output<T>(memory_, n, [&](T* out, std::size_t) {
      CUDA_CHECK(call(*this, out, n, static_cast<Parameters>(parameters)...));
    });
  }
  Words words(std::size_t n) const { return next(curandGenerate, n); }

 private:
  template <class Call, class T>
  Generator set(Call call, T value) const {
    CUDA_CHECK(call(*this, value));
    return *this;
  }

  course::Memory memory_;
  std::shared_ptr<curandGenerator_st> handle_;
};

// Calls check(call, parameters...) for each kind of value but words, whose width depends on the
// type.
template <class Check>
void for_each_call(Check check) {
  check(curandGenerateUniform);
  check(curandGenerateUniformDouble);
  check(curandGenerateNormal, 1, 2);
  check(curandGenerateNormalDouble, 1, 2);
  check(curandGenerateLogNormal, 1, 2);
  check(curandGenerateLogNormalDouble, 1, 2);
  check(curandGeneratePoisson, 1000);
}

template <class T>
std::vector<T> part(const std::vector<T>& values, std::size_t first, std::size_t n) {
  return {values.begin() + first, values.begin() + first + n};
}
