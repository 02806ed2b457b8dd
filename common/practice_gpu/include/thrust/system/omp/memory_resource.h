// Makes a device_vector's elements device memory.
#pragma once

#include <cuda_runtime_api.h>
#include <thrust/mr/fancy_pointer_resource.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/system/omp/pointer.h>

#include <new>
#include <practice/thrust.hpp>

THRUST_NAMESPACE_BEGIN
namespace system::omp {

template <bool Managed>
struct practice_resource final : mr::memory_resource<> {
  void* do_allocate(std::size_t bytes, std::size_t /*alignment*/ = 0) override {
    void* memory = nullptr;
    if (Managed ? cudaMallocManaged(&memory, bytes) : cudaMalloc(&memory, bytes)) {
      throw std::bad_alloc();
    }
    return memory;
  }
  void do_deallocate(void* memory, std::size_t /*bytes*/, std::size_t /*alignment*/ = 0) override {
    cudaFree(memory);
  }
};

using memory_resource = mr::fancy_pointer_resource<practice_resource<false>, pointer<void>>;
using universal_memory_resource =
    mr::fancy_pointer_resource<practice_resource<true>, universal_pointer<void>>;
using universal_host_pinned_memory_resource = universal_memory_resource;

}  // namespace system::omp
THRUST_NAMESPACE_END
