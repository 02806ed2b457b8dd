// Where a bulk call runs. This header needs no CUDA header.
#pragma once

#include "generator.hpp"

struct CUstream_st;  // what a cudaStream_t points to

namespace gpurand {

// Make one with the three functions below.
struct target {
  enum class kind { cpu = 1, gpu = 2, gpu_replayable = 3 };
  kind where;
  CUstream_st* cuda_stream;
  const generator* device_copy;
  bool per_thread = false;  // a null cuda_stream means the calling thread's default one
};

// Uses several threads for a large fill, and returns when it is done.
constexpr target cpu() { return {target::kind::cpu, nullptr, nullptr}; }

inline namespace GPURAND_CALLERS_MODE {

// Queues the call in a CUDA stream of the current device. It neither allocates nor waits. A null
// CUDA stream means what it means to the CUDA calls of the same source file.
constexpr target gpu(CUstream_st* cuda_stream = nullptr) {
  return {target::kind::gpu, cuda_stream, nullptr, GPURAND_PER_THREAD};
}

// For CUDA graphs, which freeze a kernel's arguments. When the kernel runs, it takes its seed from
// this generator in device memory, and adds that generator's next stream to at.stream.
constexpr target gpu_replayable(CUstream_st* cuda_stream, const generator* device_copy) {
  return {target::kind::gpu_replayable, cuda_stream, device_copy, GPURAND_PER_THREAD};
}

}  // namespace GPURAND_CALLERS_MODE

// Moves a generator on by `streams`, in the target's memory and in its turn. Captured last in a
// CUDA graph, it gives each replay fresh streams. A kernel can't throw, so on a GPU a generator
// that has run out stops the kernel, and the next wait for the GPU fails.
void advance(generator* advanced, uint64_t streams, target on);

}  // namespace gpurand
