// What every step needs beside the toolkit: macros that turn a failed call or launch into an
// exception, and an array that owns device memory.
#pragma once

#include <cuda_runtime.h>
#include <curand.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#define CUDA_CHECK(call) check_status((call), #call, __FILE__, __LINE__)

// Write CUDA_LAUNCH(kernel<<<blocks, threads>>>(arguments)). A launch returns nothing, and only
// cudaGetLastError() knows whether it started. That function also remembers older errors, such as
// a failed cudaMalloc that the caller has dealt with, so a first call of it clears those.
#define CUDA_LAUNCH(...)                                                \
  do {                                                                  \
    cudaGetLastError();                                                 \
    __VA_ARGS__;                                                        \
    check_status(cudaGetLastError(), #__VA_ARGS__, __FILE__, __LINE__); \
  } while (false)

struct CudaError : std::runtime_error {
  CudaError(const std::string& cause, const char* call, const char* file, int line,
            cudaError_t code = cudaErrorUnknown)
      : std::runtime_error(cause + " in " + call + " at " + file + ":" + std::to_string(line)),
        status(code) {}

  cudaError_t status;  // for a caller that must return a code, as one written in C does
};

inline void check_status(cudaError_t status, const char* call, const char* file, int line) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // clears the error, or the next launch's check would report it again
  throw CudaError(cudaGetErrorString(status), call, file, line, status);
}

inline void check_status(curandStatus_t status, const char* call, const char* file, int line) {
  if (status == CURAND_STATUS_SUCCESS) return;
  throw CudaError("cuRAND status " + std::to_string(status), call, file, line);
}

// Uninitialised device memory. Move-only.
template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(std::size_t size = 0) : size_(size) {
    if (size > SIZE_MAX / sizeof(T)) throw std::length_error("the array's size overflows");
    T* data = nullptr;
    if (size > 0) CUDA_CHECK(cudaMalloc(&data, bytes()));
    data_.reset(data);
  }

  explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.size()) {
    CUDA_CHECK(cudaMemcpy(data(), values.data(), bytes(), cudaMemcpyHostToDevice));
    // A small copy may return before it lands, and a non-blocking stream would not wait for it.
    CUDA_CHECK(cudaStreamSynchronize(nullptr));
  }

  T* data() const { return data_.get(); }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }

  // Waits for the work on every CUDA stream.
  std::vector<T> to_host() const {
    std::vector<T> values(size());
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaMemcpy(values.data(), data(), bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  struct Free {
    void operator()(T* data) const { cudaFree(data); }
  };
  std::unique_ptr<T, Free> data_;
  std::size_t size_;
};
