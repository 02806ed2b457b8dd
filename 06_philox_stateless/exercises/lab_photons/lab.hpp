// What the lab's functions work with. README.md explains each part.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <gpurand/engine.hpp>

// Lengths are in mean free paths. The front face is at depth 0, and the back at `thickness`.
struct Slab {
  float thickness;
  float albedo;  // the chance that a collision scatters the photon, and does not absorb it
};

enum class End { reflected, transmitted, absorbed };

struct Fate {
  End end;
  float depth;  // where the photon was absorbed; for the other two ends it may be anything
};

// Photons number first, first + 1, ..., first + count - 1 of one experiment.
struct Run {
  Slab slab;
  std::uint64_t seed, stream;
  std::uint32_t first, count;
};

// A whole number to which many threads may add at the same time.
class Counter {
 public:
  // Inlined, it would make nvcc warn of the atomic that a local Counter never reaches.
  __attribute__((noinline)) __host__ __device__ void add(unsigned long long amount) {
#ifdef __CUDA_ARCH__
    // A thread's own variable needs no atomic, and a card refuses one there.
    if (!__isLocal(&value_)) {
      atomicAdd(&value_, amount);
      return;
    }
#endif
    value_ += amount;
  }
  __host__ __device__ unsigned long long value() const { return value_; }

 private:
  unsigned long long value_ = 0;
};

inline constexpr int layers = 20;
inline constexpr double ticks_per_length = 1e6;

struct Tally {
  Counter reflected, transmitted;
  Counter absorbed[layers];  // in each of the equal layers of the slab, from the front
  Counter depth_ticks;       // the sum of the absorbed photons' depths
};

// In [0, 1).
__host__ __device__ inline float uniform(gpurand::engine& random) {
  return random.draw(gpurand::uniform<float>());
}
