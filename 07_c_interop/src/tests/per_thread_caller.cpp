// As nvcc's --default-stream per-thread builds a file. The rest of the test program is built the
// other way.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1
#include "per_thread_caller.hpp"

static_assert(gpurand::gpu().where == gpurand::target::kind::gpu, "it stays constexpr");

TargetMakers per_thread_makers() {
  return {gpurand::gpu, gpurand::gpu_replayable, gpurand_gpu, gpurand_gpu_replayable};
}
