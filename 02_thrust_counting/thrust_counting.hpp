// Lesson 02: Thrust's default engine on the GPU. The three steps give the same floats in
// [low, high), bit for bit, on the GPU and on the CPU.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "steps/minstd.hpp"

namespace thrust_counting {

// How far a step has come along its seed's sequence. The seed counts modulo 2^31 - 1.
class Cursor {
 public:
  explicit Cursor(std::uint64_t seed) : seed_(engine_seed(seed)) {}

  std::uint32_t seed() const { return seed_; }
  std::uint32_t position() const { return position_; }

  // Claims the next n values and returns the index of the first. Where that would pass the period,
  // it throws std::out_of_range and stays where it is.
  std::uint32_t take(std::size_t n);
  // The same numbers come again.
  void rewind() { position_ = 0; }

 private:
  std::uint32_t seed_;
  std::uint32_t position_ = 0;
};

// Turns the engine's words into floats in [low, high).
class Uniform {
 public:
  // Throws std::invalid_argument unless low < high, with a finite width.
  Uniform(float low, float high);

  __host__ __device__ float operator()(std::uint32_t word) const {
    // What thrust::uniform_real_distribution<float> gives on [0, 1). It can round up to 1.
    const float unit = static_cast<float>(word - 1) * 0x1p-31f;
    // Left to itself, nvcc fuses unit * width + low into one rounding and g++ may not.
    const float value = fmaf(unit, width_, low_);
    return value < below_high_ ? value : below_high_;
  }

 private:
  float low_, width_, below_high_;
};

// In each step, fill() queues work on device memory in cuda_stream and does not wait for it, and
// fill_on_cpu() runs the same functor over host memory. Both move the cursor on.

// Step 1: a thread jumps to one value.
class DiscardPerElement {
 public:
  explicit DiscardPerElement(std::uint64_t seed, float low = 0, float high = 1)
      : cursor_(seed), uniform_(low, high) {}
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);
  void fill_on_cpu(float* out, std::size_t n);
  Cursor& cursor() { return cursor_; }

 private:
  Cursor cursor_;
  Uniform uniform_;
};

// Step 2: a thread jumps once, and draws a chunk of values.
class DiscardPerChunk {
 public:
  explicit DiscardPerChunk(std::uint64_t seed, float low = 0, float high = 1)
      : cursor_(seed), uniform_(low, high) {}
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);
  void fill_on_cpu(float* out, std::size_t n);
  Cursor& cursor() { return cursor_; }

 private:
  Cursor cursor_;
  Uniform uniform_;
};

// Step 3: a thread jumps once, and leaps over the values of its team-mates.
class Leapfrog {
 public:
  explicit Leapfrog(std::uint64_t seed, float low = 0, float high = 1)
      : cursor_(seed), uniform_(low, high) {}
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);
  void fill_on_cpu(float* out, std::size_t n);
  Cursor& cursor() { return cursor_; }

 private:
  Cursor cursor_;
  Uniform uniform_;
};

// application/pi.cu: how many of the darts numbered first, first + 1, ... land in the quarter
// circle. Dart k takes words 2k and 2k + 1. It waits for the GPU, and throws std::out_of_range
// beyond the period.
std::uint32_t count_hits(std::uint64_t seed, std::uint32_t first, std::uint32_t darts,
                         bool use_gpu);

struct Estimate {
  double value, standard_error;
};
Estimate estimate_pi(double hits, double darts);

// steps/cycle_map.cpp, for the trap: finds where seeds lie on the engine's one cycle.
class CycleMap {
 public:
  CycleMap();
  // The k for which `seed` gives what seed 1 gives after discard(k).
  std::uint32_t place(std::uint64_t seed) const;

 private:
  std::unordered_map<std::uint32_t, std::uint32_t> first_places_;  // by word
};

// steps/reference.cpp: the first n words and values of a seed, one after another.
std::vector<std::uint32_t> reference_words(std::uint64_t seed, std::size_t n);
std::vector<float> reference(std::uint64_t seed, std::size_t n, float low = 0, float high = 1);

}  // namespace thrust_counting
