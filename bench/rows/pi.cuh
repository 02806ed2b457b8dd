// Many draws inside one kernel: the share of random points that fall in a quarter circle. Every
// generator keeps its state in registers or shared memory, draws four floats at a time in its own
// best way, and stores only each thread's count.
#pragma once

#include <cmath>
#include <numeric>

#include "array.hpp"
#include "checks/statistics.hpp"
#include "cuda_check.hpp"
#include "row.hpp"

namespace bench::pi {

inline constexpr unsigned total_draws = 200 * 256 * 8192, total_fours = total_draws / 4;

__device__ inline unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

// The sign bit of x^2 + y^2 - 1. Adding it takes one instruction, where a comparison takes three.
__device__ inline unsigned inside(float x, float y) {
  return __float_as_uint(fmaf(x, x, fmaf(y, y, -1))) >> 31;
}

template <class Draw>
__device__ void count_hits(unsigned fours, std::uint32_t* hits, Draw draw_four) {
  unsigned count = 0;
#pragma unroll 5  // XORWOW's five words are then back in the registers where they began
  for (unsigned k = 0; k < fours; ++k) {
    const float4 u = draw_four();
    count += inside(u.x, u.y);
    count += inside(u.z, u.w);
  }
  hits[thread_number()] = count;
}

inline Trial checked(Trial trial, std::size_t threads,
                     const std::function<void(std::uint32_t*)>& launch) {
  const Array<std::uint32_t> hits(Memory::gpu, threads);
  trial.call = [launch, hits] {
    launch(hits.data());
    CUDA_CHECK(cudaGetLastError());
  };
  trial.array_bytes = hits.bytes();
  trial.call();
  require("written", written_in_range(hits, {0, total_draws}));
  const std::vector<std::uint32_t> counts = hits.values();
  const std::uint64_t sum = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  require("a share of pi / 4", course::share_matches(sum, total_draws / 2, M_PI / 4));
  return trial;
}

inline void add(const char* method, Trial (*prepare)(std::size_t)) {
  add_row({"pi", method, total_draws, Clock::gpu, prepare});
}

}  // namespace bench::pi
