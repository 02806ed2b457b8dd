// Every fill reads and writes the generator's states, so fills must take turns. An event makes one
// CUDA stream wait for a point in another, and the host goes straight on.
#include <curand.h>

#include <functional>
#include <memory>

#include "cuda_check.hpp"

class Noise {
 public:
  // The caller lends the generator, which outlives this object.
  explicit Noise(curandGenerator_t generator) : generator_(generator) {
    CUDA_CHECK(cudaEventCreateWithFlags(&last_fill_, cudaEventDisableTiming));
  }
  ~Noise() { cudaEventDestroy(last_fill_); }
  Noise(const Noise&) = delete;
  Noise& operator=(const Noise&) = delete;

  void fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
    // Before the first fill the event marks nothing, and this does nothing.
    CUDA_CHECK(cudaStreamWaitEvent(cuda_stream, last_fill_));
    CUDA_CHECK(curandSetStream(generator_, cuda_stream));
    CUDA_CHECK(curandGenerateUniform(generator_, out, n));
    // Now, while the CUDA stream still exists and this fill is the last thing in it.
    CUDA_CHECK(cudaEventRecord(last_fill_, cuda_stream));
  }

 private:
  curandGenerator_t generator_;
  cudaEvent_t last_fill_ = nullptr;
};

// The checker's way in. Leave it as it is.
std::function<void(float*, std::size_t, cudaStream_t)> make_noise(curandGenerator_t generator) {
  return [noise = std::make_shared<Noise>(generator)](auto... arguments) {
    noise->fill(arguments...);
  };
}
