// The forms of CUDA's calls that take a variable or a kernel by its name. The toolkit has them only
// for nvcc.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

namespace practice {

template <class T>
const void* untyped(const T& variable) {
  return const_cast<const void*>(static_cast<const volatile void*>(&variable));
}

}  // namespace practice

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, std::size_t bytes,
                               std::size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(practice::untyped(symbol), from, bytes, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, std::size_t bytes,
                                    std::size_t offset = 0,
                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t cuda_stream = nullptr) {
  return cudaMemcpyToSymbolAsync(practice::untyped(symbol), from, bytes, offset, kind, cuda_stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, std::size_t bytes,
                                 std::size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(to, practice::untyped(symbol), bytes, offset, kind);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void** pointer, const T& symbol) {
  return cudaGetSymbolAddress(pointer, practice::untyped(symbol));
}

template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
  return cudaFuncGetAttributes(attributes, reinterpret_cast<const void*>(kernel));
}

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
  return cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel), attribute, value);
}

template <class Kernel>
cudaError_t cudaFuncSetCacheConfig(Kernel* kernel, cudaFuncCache choice) {
  return cudaFuncSetCacheConfig(reinterpret_cast<const void*>(kernel), choice);
}

// No block size is better than another here, so this gives a usual one.
template <class... Parameters>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, void (*)(Parameters...),
                                               std::size_t = 0, int most_threads = 0) {
  *threads = most_threads > 0 && most_threads < 256 ? most_threads : 256;
  *blocks = 16;
  return cudaSuccess;
}
