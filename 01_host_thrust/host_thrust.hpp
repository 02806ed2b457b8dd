// Lesson 01: random numbers made on the CPU. Every step gives floats in [0, 1), and fresh ones at
// each call.
#pragma once

#include <cuda_runtime.h>
#include <thrust/random/linear_congruential_engine.h>
#include <thrust/random/uniform_real_distribution.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace host_thrust {

// Step 1: the C library's rand(). The low 32 bits of the seed count. All CRand objects, and every
// other caller of rand(), share one hidden state, which this constructor resets.
class CRand {
 public:
  explicit CRand(std::uint64_t seed);
  void fill(float* out, std::size_t n);
};

// Step 2: Thrust's default engine, x <- 48271 x mod (2^31 - 1). It repeats after 2^31 - 2 values.
using Engine = thrust::minstd_rand;

// The seed counts modulo 2^31 - 1, and the engine turns 0 into 1.
inline Engine seeded_engine(std::uint64_t seed) {
  return Engine(static_cast<Engine::result_type>(seed % Engine::modulus));
}

// [unit_uniform]
inline float unit_uniform(Engine& engine) {
  // The engine's very largest words come so close to 1 that a float rounds them up.
  constexpr float below_one = 1 - 0x1p-24f;
  thrust::uniform_real_distribution<float> distribution(0, 1);
  return std::min(distribution(engine), below_one);
}
// [/unit_uniform]

class EngineAndDistribution {
 public:
  explicit EngineAndDistribution(std::uint64_t seed) : engine_(seeded_engine(seed)) {}
  void fill(float* out, std::size_t n);

 private:
  Engine engine_;
};

// Step 3: the same numbers as EngineAndDistribution, whatever the number of threads.
class OpenMpDiscard {
 public:
  static constexpr int max_threads = 4096;

  // With 0 threads OpenMP chooses, as OMP_NUM_THREADS says.
  explicit OpenMpDiscard(std::uint64_t seed, int threads = 0);
  void fill(float* out, std::size_t n);
  int threads() const { return threads_; }

 private:
  Engine engine_;
  int threads_;
};

enum class HostMemory { pageable, pinned };

// Uninitialised floats in host memory. Pinned memory needs a GPU. Move-only.
class HostBuffer {
 public:
  HostBuffer(HostMemory memory, std::size_t size);
  float* data() const { return data_.get(); }
  std::size_t size() const { return size_; }

 private:
  std::unique_ptr<float, void (*)(float*)> data_;
  std::size_t size_;
};

// Step 4: the same numbers again, made by OpenMpDiscard and copied to device memory. Move-only.
class CopyToGpu {
 public:
  CopyToGpu(std::uint64_t seed, HostMemory memory);
  // Returns when the values have arrived. A call larger than any before it allocates.
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

 private:
  OpenMpDiscard generator_;
  HostMemory memory_;
  HostBuffer staging_;
};

// steps/reference.cpp: what CRand gives with the GNU C library. It leaves rand()'s state alone.
std::vector<float> reference_rand(std::uint64_t seed, std::size_t n);
// What the other steps give.
std::vector<float> reference_engine(std::uint64_t seed, std::size_t n);

}  // namespace host_thrust
