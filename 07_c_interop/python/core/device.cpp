#include "device.hpp"

#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace gpurand::python {
namespace {

void require_success(cudaError_t status) {
  if (status != cudaSuccess) throw error(errc::cuda_failure, cudaGetErrorString(status));
}

// The module doesn't link the driver, since it must load on a machine that has none.
template <class Function>
Function* from_driver(const char* name) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  return driver == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(driver, name));
}

}  // namespace

// The module has a CUDA runtime of its own, but the current context is the driver's, and so shared
// with the frameworks.
void* cuda::current_context() {
  static const auto get = from_driver<int(void**)>("cuCtxGetCurrent");
  if (get == nullptr) throw error(errc::no_gpu);
  void* context = nullptr;
  return get(&context) == 0 ? context : nullptr;
}

void cuda::choose_context(void* context) {
  static const auto set = from_driver<int(void*)>("cuCtxSetCurrent");
  if (set != nullptr) set(context);
}

int cuda::current_card() {
  int card = 0;
  require_success(cudaGetDevice(&card));
  return card;
}

void cuda::choose_card(int card) { require_success(cudaSetDevice(card)); }

bool is_capturing(CUstream_st* cuda_stream) {
  if (cuda_stream == nullptr) return false;  // the default one can't be captured
  cudaStreamCaptureStatus status{};
  require_success(cudaStreamIsCapturing(cuda_stream, &status));
  return status != cudaStreamCaptureStatusNone;
}

void wait_for_default_stream(int device) {
  const current_device chosen(device);
  require_success(cudaStreamSynchronize(cudaStreamLegacy));
}

}  // namespace gpurand::python
