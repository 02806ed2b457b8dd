// CUDA's calls that allocate and free.
#include "cuda_memory.hpp"

#include "checks/format.hpp"
#include "cuda_status.hpp"
#include "ending.hpp"
#include "findings.hpp"
#include "watch.hpp"

using namespace practice;

cudaError_t practice::allocate_for_user(void** pointer, std::size_t bytes, Space space) {
  const Lock lock;
  *pointer = bytes > 0 ? allocate(bytes, space) : nullptr;
  if (*pointer != nullptr || bytes == 0) return cudaSuccess;
  // A program that is right on a card must not seem to fail, or go on with a null pointer.
  constexpr std::size_t beyond_any_card = std::size_t{1} << 40;
  if (bytes < beyond_any_card && !findings_are_collected()) {
    stop("stopped at its limit of 1 GB of memory: " + line_of(trace_here()) + " asks for " +
         course::format_bytes(static_cast<double>(bytes)) + ", with " +
         course::format_bytes(static_cast<double>(allocated_bytes())) +
         " in use. Make the arrays smaller.");
  }
  return noted(cudaErrorMemoryAllocation);
}

cudaError_t practice::free_for_user(const char* call, void* pointer, bool is_pinned) {
  const Lock lock;
  if (pointer == nullptr) return cudaSuccess;
  Region* region = region_at(pointer);
  if (region == nullptr || region->pointer() != pointer || !in_arena(region->start) ||
      region->is_freed) {
    report_call(call, Mistake::bad_pointer,
                region != nullptr && region->is_freed
                    ? "It frees " + region->description() + " a second time."
                    : "Its pointer is not one that CUDA allocated.");
    return noted(cudaErrorInvalidValue);
  }
  if (is_pinned != (region->space == Space::pinned)) {
    report_call(call, Mistake::bad_pointer,
                "It gets " + region->description() + ", which need " +
                    (is_pinned ? "cudaFree." : "cudaFreeHost."));
    return noted(cudaErrorInvalidValue);
  }
  release(*region);
  return cudaSuccess;
}

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return allocate_for_user(pointer, bytes, Space::device);
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return allocate_for_user(pointer, bytes, Space::managed);
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes) {
  return allocate_for_user(pointer, bytes, Space::pinned);
}

cudaError_t cudaHostAlloc(void** pointer, std::size_t bytes, unsigned /*flags*/) {
  return cudaMallocHost(pointer, bytes);
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width,
                            std::size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc(pointer, *pitch * height);
}

// These two wait for the device, as a card's do.
cudaError_t cudaFree(void* pointer) {
  const cudaError_t status = free_for_user("cudaFree", pointer);
  return status != cudaSuccess || pointer == nullptr ? status : cudaDeviceSynchronize();
}

cudaError_t cudaFreeHost(void* pointer) {
  const cudaError_t status = free_for_user("cudaFreeHost", pointer, true);
  return status != cudaSuccess || pointer == nullptr ? status : cudaDeviceSynchronize();
}

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned /*flags*/) {
  const Lock lock;
  if (bytes == 0 || region_at(pointer) != nullptr) return noted(cudaErrorInvalidValue);
  add_region(pointer, bytes, Space::pinned).origin = trace_here();
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* pointer) {
  const Lock lock;
  const Region* region = region_at(pointer);
  if (region == nullptr || in_arena(region->start)) return noted(cudaErrorInvalidValue);
  remove_region(*region);
  return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* pointer, unsigned /*flags*/) {
  const Lock lock;
  const Region* region = region_at(pointer);
  if (region == nullptr || region->space != Space::pinned) return noted(cudaErrorInvalidValue);
  *on_device = pointer;
  return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  const Lock lock;
  const Region* region = region_at(symbol);
  if (region == nullptr || region->name == nullptr) return noted(cudaErrorInvalidSymbol);
  *pointer = region->pointer();
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  const Lock lock;
  *attributes = {};
  const Region* region = region_at(pointer);
  if (region == nullptr || region->is_freed) return cudaSuccess;
  attributes->type = region->space == Space::managed  ? cudaMemoryTypeManaged
                     : region->space == Space::pinned ? cudaMemoryTypeHost
                                                      : cudaMemoryTypeDevice;
  attributes->devicePointer = const_cast<void*>(pointer);
  if (attributes->type != cudaMemoryTypeDevice) attributes->hostPointer = attributes->devicePointer;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  const Lock lock;
  *free = device_bytes - allocated_bytes();
  *total = device_bytes;
  return cudaSuccess;
}
