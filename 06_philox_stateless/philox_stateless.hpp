// Lesson 06: numbers from (seed, stream, index), with no stored state.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gpurand/fill.hpp"

namespace philox_stateless {

struct LaunchShape {
  unsigned blocks, threads;
};

// rounds.cpp: the share of output bits that change when one bit of the counter does, after 1, 2,
// ... 10 rounds.
std::vector<double> flipped_shares(std::uint64_t seed);

// counter_fill.cu: uniform floats in [0, 1), the same for any shape.
void counter_fill(gpurand::position at, float* out, std::size_t n, LaunchShape shape,
                  cudaStream_t cuda_stream = nullptr);

// warp_counter.cu: uniform floats in [0, 1) from a rand() without arguments. With `detour`, the
// odd threads draw one extra number first. A block must be whole warps.
void warp_counter_fill(std::uint64_t seed, std::uint64_t stream, float* out, std::size_t n,
                       LaunchShape shape, bool detour, cudaStream_t cuda_stream = nullptr);

// fresh_stream.cu: for each of n trials (at most 2^32), how many uniforms it takes for their sum
// to reach 1. The mean is e. Each call gives new trials.
class DrawsToReachOne {
 public:
  explicit DrawsToReachOne(std::uint64_t seed) : generator_{seed} {}
  void fill(std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

 private:
  gpurand::generator generator_;
};

// owners.cpp: one host thread for each array, which it fills with n uniform floats. On a GPU each
// thread has a CUDA stream of its own. Returns when all are done.
void fill_from_threads(std::uint64_t seed, const std::vector<float*>& arrays, std::size_t n,
                       bool on_gpu);

// choose_seed.cpp: a new seed from the operating system.
std::uint64_t choose_seed();

// reference.cpp: the same numbers, one at a time on the CPU.
std::vector<float> counter_fill_reference(gpurand::position at, std::size_t n);
std::vector<float> warp_counter_reference(std::uint64_t seed, std::uint64_t stream, std::size_t n,
                                          LaunchShape shape, bool detour);
std::vector<std::uint32_t> draws_to_reach_one_reference(gpurand::position at, std::size_t n);

}  // namespace philox_stateless
