// Lesson 06: numbers from (seed, stream, index), with no stored state.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "gpurand/fill.hpp"

namespace philox_stateless {

struct LaunchShape {
  unsigned blocks, threads;
};

// steps/1_rounds.cpp: Philox, which has ten rounds; and the share of output bits that change when
// one bit of the counter does, after 1, 2, ... 10 rounds.
gpurand::block plain_philox(gpurand::block counter, gpurand::key seed, int rounds = 10);
std::vector<double> flipped_shares(std::uint64_t seed);

// Past a stream's last element the index would wrap round, and the stream would start again.
inline void require_within_stream(gpurand::position at, std::size_t n) {
  if (n > 0 && n - 1 > UINT64_MAX - at.index) {
    throw std::invalid_argument("index + n exceeds a stream's 2^64 elements: take another stream");
  }
}

// steps/2_counter_fill.cu: uniform floats in [0, 1), the same for any shape.
void counter_fill(gpurand::position at, float* out, std::size_t n, LaunchShape shape,
                  cudaStream_t cuda_stream = nullptr);

// steps/3_four_at_once.cu: the same floats, from index 0. `out` must be a multiple of 16 bytes, as
// every pointer from cudaMalloc is.
void four_at_once_fill(std::uint64_t seed, std::uint64_t stream, float* out, std::size_t n,
                       cudaStream_t cuda_stream = nullptr);

// steps/4_library_fill.cpp: the same normal floats in two arrays. It doesn't wait for the GPU.
void fill_on_both(gpurand::position at, float* on_gpu, float* on_cpu, std::size_t n);

// steps/5_warp_counter.cu: uniform floats in [0, 1) from a rand() without arguments. With `detour`,
// the odd threads draw one extra number first. A block must be whole warps.
void warp_counter_fill(std::uint64_t seed, std::uint64_t stream, float* out, std::size_t n,
                       LaunchShape shape, bool detour, cudaStream_t cuda_stream = nullptr);

// steps/6_fresh_stream.cu: for each of n trials (at most 2^32), how many uniforms it takes for
// their sum to reach 1. The mean is e. Each call gives new trials.
class DrawsToReachOne {
 public:
  explicit DrawsToReachOne(std::uint64_t seed) : generator_{seed} {}
  void fill(std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

 private:
  gpurand::generator generator_;
};

// steps/7_random_walk.cu: where each of n walkers ends, with either engine. at.index is not used.
inline constexpr int steps_of_a_walk = 1000;
enum class WalkEngine { philox, quick };
void walk_on_gpu(WalkEngine engine, gpurand::position at, int* ends, std::uint32_t n,
                 cudaStream_t cuda_stream = nullptr);
std::vector<int> walk_on_cpu(WalkEngine engine, gpurand::position at, std::uint32_t n);

// steps/owners.cpp: one host thread for each array, which it fills with n uniform floats. On a GPU
// each thread has a CUDA stream of its own. Returns when all are done.
void fill_from_threads(std::uint64_t seed, const std::vector<float*>& arrays, std::size_t n,
                       bool on_gpu);

// steps/choose_seed.cpp: a new seed from the operating system.
std::uint64_t choose_seed();

inline constexpr unsigned faces = 6;

// A loaded die, as one column of height 1 for each face.
struct AliasTable {
  float own_share[faces];  // how much of the column belongs to its own face
  unsigned alias[faces];   // the face that has the rest of the column
};

// application/alias_table.cpp: each face's chance is its weight over the sum of the weights.
AliasTable make_alias_table(std::array<double, faces> weights);

// application/shapes.cu: n values of one shape. Only the die reads the table. at.index is not used.
enum class Shape { exponential, normal, arch, die };
void sample_on_gpu(Shape shape, const AliasTable& table, gpurand::position at, float* out,
                   std::uint32_t n, cudaStream_t cuda_stream = nullptr);
std::vector<float> sample_on_cpu(Shape shape, const AliasTable& table, gpurand::position at,
                                 std::uint32_t n);

// steps/reference.cpp: the same numbers, one at a time on the CPU.
std::vector<float> counter_fill_reference(gpurand::position at, std::size_t n);
std::vector<float> warp_counter_reference(std::uint64_t seed, std::uint64_t stream, std::size_t n,
                                          LaunchShape shape, bool detour);
std::vector<std::uint32_t> draws_to_reach_one_reference(gpurand::position at, std::size_t n);

}  // namespace philox_stateless
