// Bulk fills, on the CPU or a GPU. Link gpurand::fill. This header needs no CUDA header.
#pragma once

#include <cstddef>

#include "distributions.hpp"
#include "error.hpp"
#include "generator.hpp"

struct CUstream_st;  // what a cudaStream_t points to

namespace gpurand {

// Where a fill runs. Make one with the three functions below.
struct target {
  enum class kind { cpu = 1, gpu = 2, gpu_replayable = 3 };
  kind where;
  CUstream_st* cuda_stream;
  const generator* device_copy;
};

// Uses the OpenMP threads for a large fill, and returns when it is done.
constexpr target cpu() { return {target::kind::cpu, nullptr, nullptr}; }

// Queues the fill in a CUDA stream of the current device. It neither allocates nor waits.
constexpr target gpu(CUstream_st* cuda_stream = nullptr) {
  return {target::kind::gpu, cuda_stream, nullptr};
}

// For CUDA graphs, which freeze a kernel's arguments. When the kernel runs, it takes its seed from
// this generator in device memory, and adds that generator's next stream to at.stream.
constexpr target gpu_replayable(CUstream_st* cuda_stream, const generator* device_copy) {
  return {target::kind::gpu_replayable, cuda_stream, device_copy};
}

// out[i] = value_at({at.seed, at.stream, at.index + i}, distribution), for every i below n.
// Compiled for each distribution of distributions.hpp.
template <class Distribution>
void fill(position at, const Distribution& distribution, typename Distribution::value_type* out,
          std::size_t n, target on);

}  // namespace gpurand
