// CUDA's calls about the device and about errors.

#include <algorithm>
#include <cstring>
#include <utility>

#include "cuda_status.hpp"
#include "ending.hpp"
#include "launch.hpp"
#include "order.hpp"

using namespace practice;

namespace {

// A small card, so that pools which are sized from it stay quick. Its limits are an A100's.
constexpr int multiprocessors = 2, threads_per_multiprocessor = 2048, kilohertz = 1'000'000;

thread_local cudaError_t last_error = cudaSuccess;

cudaDeviceProp make_properties() {
  cudaDeviceProp p{};
  std::strcpy(p.name, "the practice GPU");
  p.major = 8;
  p.multiProcessorCount = multiprocessors;
  p.maxThreadsPerMultiProcessor = threads_per_multiprocessor;
  p.maxBlocksPerMultiProcessor = 32;
  p.warpSize = warp_lanes;
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = max_block_threads;
  p.maxThreadsDim[2] = 64;
  p.maxGridSize[0] = INT32_MAX;
  p.maxGridSize[1] = p.maxGridSize[2] = 65535;
  p.totalGlobalMem = device_bytes;
  p.totalConstMem = 64 << 10;
  p.sharedMemPerBlock = usual_shared_bytes;
  p.sharedMemPerBlockOptin = p.sharedMemPerMultiprocessor = most_shared_bytes;
  p.regsPerBlock = p.regsPerMultiprocessor = 64 << 10;
  p.l2CacheSize = 1 << 20;
  p.memoryBusWidth = 64;
  p.memPitch = INT32_MAX;
  p.canMapHostMemory = p.unifiedAddressing = p.managedMemory = p.concurrentManagedAccess = 1;
  p.concurrentKernels = p.asyncEngineCount = p.memoryPoolsSupported = 1;
#if CUDART_VERSION < 13000
  p.clockRate = p.memoryClockRate = kilohertz;
#endif
  return p;
}

struct ErrorText {
  cudaError_t status;
  const char *name, *text;
};

// Those that the practice GPU can return.
ErrorText text_of(cudaError_t status) {
#define NAMED(error, text) \
  ErrorText { error, #error, text }
  static constexpr ErrorText texts[] = {
      NAMED(cudaSuccess, "no error"),
      NAMED(cudaErrorInvalidValue, "invalid argument"),
      NAMED(cudaErrorMemoryAllocation, "out of memory"),
      NAMED(cudaErrorInvalidConfiguration, "invalid configuration argument"),
      NAMED(cudaErrorInvalidSymbol, "invalid device symbol"),
      NAMED(cudaErrorInvalidDevice, "invalid device ordinal"),
      NAMED(cudaErrorInvalidResourceHandle, "invalid resource handle"),
      NAMED(cudaErrorIllegalState, "the operation cannot be performed in the present state"),
      NAMED(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
      NAMED(cudaErrorIllegalInstruction, "an illegal instruction was encountered"),
      NAMED(cudaErrorMisalignedAddress, "misaligned address"),
      NAMED(cudaErrorInvalidAddressSpace, "operation not supported on global/shared address space"),
      NAMED(cudaErrorLaunchFailure, "unspecified launch failure"),
      NAMED(cudaErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"),
      NAMED(cudaErrorStreamCaptureInvalidated,
            "operation failed due to a previous error during capture"),
      NAMED(cudaErrorStreamCaptureImplicit,
            "operation would make the legacy stream depend on a capturing blocking stream"),
  };
#undef NAMED
  for (const ErrorText& known : texts) {
    if (known.status == status) return known;
  }
  return {status, "cudaErrorUnknown", "unknown error"};
}

cudaError_t check_device(int device) {
  return noted(device == 0 ? cudaSuccess : cudaErrorInvalidDevice);
}

template <class T>
cudaError_t answer(T* place, T value) {
  *place = value;
  return cudaSuccess;
}

}  // namespace

cudaError_t practice::noted(cudaError_t status) {
  if (status != cudaSuccess) last_error = status;
  return status;
}

cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return last_error; }
const char* cudaGetErrorName(cudaError_t status) { return text_of(status).name; }
const char* cudaGetErrorString(cudaError_t status) { return text_of(status).text; }

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaSetDevice(int device) { return check_device(device); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (device == 0) *properties = make_properties();
  return check_device(device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const cudaDeviceProp p = make_properties();
  const std::pair<cudaDeviceAttr, std::size_t> known[] = {
      {cudaDevAttrComputeCapabilityMajor, p.major},
      {cudaDevAttrComputeCapabilityMinor, p.minor},
      {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
      {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
      {cudaDevAttrWarpSize, p.warpSize},
      {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
      {cudaDevAttrMaxBlockDimX, p.maxThreadsDim[0]},
      {cudaDevAttrMaxGridDimX, p.maxGridSize[0]},
      {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
      {cudaDevAttrL2CacheSize, p.l2CacheSize},
      {cudaDevAttrManagedMemory, p.managedMemory},
      {cudaDevAttrConcurrentManagedAccess, p.concurrentManagedAccess},
      {cudaDevAttrPageableMemoryAccess, p.pageableMemoryAccess},
      {cudaDevAttrComputeMode, cudaComputeModeDefault},
      {cudaDevAttrClockRate, kilohertz},
  };
  for (const auto& [name, number] : known) {
    if (name != attribute) continue;
    *value = static_cast<int>(number);
    return check_device(device);
  }
  lacks("attribute " + std::to_string(attribute) + " of cudaDeviceGetAttribute");
}

cudaError_t cudaDeviceSynchronize() {
  const Lock lock;
  return noted(host_waits_for_device());
}

cudaError_t cudaDeviceReset() {
  const Lock lock;
  host_waits_for_device();
  return fault = cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* /*kernel*/, cudaFuncAttribute attribute, int value) {
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  if (static_cast<std::size_t>(value) > most_shared_bytes) return noted(cudaErrorInvalidValue);
  shared_bytes_allowed = std::max(shared_bytes_allowed, value + usual_shared_bytes);
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* /*attributes*/, const void* /*kernel*/) {
  lacks("cudaFuncGetAttributes");  // registers and the like exist only in a card's code
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*,
                                                                   int threads, std::size_t,
                                                                   unsigned) {
  return answer(blocks, std::min(32, threads_per_multiprocessor / std::max(threads, 1)));
}

// Settings that change only a card's speed, or room that the practice GPU has anyway.
cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }
cudaError_t cudaDeviceSetLimit(cudaLimit, std::size_t) { return cudaSuccess; }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache) { return cudaSuccess; }
extern "C" cudaError_t cudaProfilerStart() { return cudaSuccess; }
extern "C" cudaError_t cudaProfilerStop() { return cudaSuccess; }
