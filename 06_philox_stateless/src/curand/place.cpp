#include "curand/place.hpp"

#include "curand/refusal.hpp"
#include "gpu/runtime.hpp"

namespace gpurand::detail::stand_in {
namespace {

// While any thread captures a graph, CUDA refuses calls that a graph can't hold, such as
// cudaMalloc, unless the caller says that they are meant to run at once.
class outside_any_capture {
 public:
  outside_any_capture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  ~outside_any_capture() { cudaThreadExchangeStreamCaptureMode(&mode_); }
  outside_any_capture(const outside_any_capture&) = delete;
  outside_any_capture& operator=(const outside_any_capture&) = delete;

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

}  // namespace

void free_on_gpu::operator()(void* memory) const {
  const outside_any_capture at_once;
  // After cudaDeviceReset the memory is already gone, and the caller must not find our error.
  if (cudaFree(memory) != cudaSuccess) cudaGetLastError();
}

gpu_memory copy_to_gpu(const void* data, std::size_t bytes) {
  const outside_any_capture at_once;
  void* address = nullptr;
  const cudaError_t allocated = cudaMalloc(&address, bytes);
  if (allocated == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    throw refusal{CURAND_STATUS_ALLOCATION_FAILED};
  }
  require_success(allocated);
  gpu_memory copy(address);

  cudaStream_t own = nullptr;
  require_success(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
  const std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)> owner(own, cudaStreamDestroy);
  require_success(cudaMemcpyAsync(address, data, bytes, cudaMemcpyHostToDevice, own));
  require_success(cudaStreamSynchronize(own));
  return copy;
}

bool place::is_capturing() const {
  if (!is_gpu() || on_.cuda_stream == nullptr) return false;  // the default one can't be captured
  cudaStreamCaptureStatus status{};
  require_success(cudaStreamIsCapturing(on_.cuda_stream, &status));
  return status != cudaStreamCaptureStatusNone;
}

void place::keep_if_capturing(std::shared_ptr<const void> read) {
  if (is_capturing()) read_by_graphs_.insert(std::move(read));
}

const table<uint32_t>& place::table_for(double mean, std::vector<uint32_t> (*make)(double)) {
  // Freeing waits for the GPU, so tables go seldom and all together, and never during a capture.
  constexpr std::size_t most_tables = 64, most_words = std::size_t{1} << 22;
  if (by_mean_.count(mean) == 0) {
    if ((by_mean_.size() >= most_tables || words_by_mean_ >= most_words) && !is_capturing()) {
      by_mean_.clear();
      words_by_mean_ = 0;
    }
    words_by_mean_ += by_mean_.emplace(mean, copy_of(make(mean))).first->second.size;
  }
  const table<uint32_t>& read = by_mean_.at(mean);
  keep_if_capturing(read.words);
  return read;
}

}  // namespace gpurand::detail::stand_in
