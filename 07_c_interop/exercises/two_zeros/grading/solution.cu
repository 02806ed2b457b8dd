// What CUDA stream 0 means is decided when each file is compiled, so its meaning is lost when it
// crosses into a library. Pass a name that means the same on both sides.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM 1  // what nvcc --default-stream per-thread does

#include <curand.h>

#include "cuda_check.hpp"

// Fills `out` in `cuda_stream`, and returns once the host can read it.
void fill_and_wait(curandGenerator_t generator, float* out, std::size_t n,
                   cudaStream_t cuda_stream) {
  // In this file 0 is the host thread's own CUDA stream. cuRAND would take it for the legacy one.
  if (cuda_stream == nullptr) cuda_stream = cudaStreamPerThread;
  CUDA_CHECK(curandSetStream(generator, cuda_stream));
  CUDA_CHECK(curandGenerateUniform(generator, out, n));
  CUDA_CHECK(cudaStreamSynchronize(cuda_stream));
}
