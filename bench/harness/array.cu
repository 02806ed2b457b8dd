#include "array.hpp"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "cuda_check.hpp"
#include "memory.hpp"

namespace bench {
namespace {

constexpr std::size_t cache_line = 64, guard_bytes = 256;
constexpr unsigned long long none = ~0ULL;

template <class T>
__global__ void find_outside(const T* values, std::size_t n, course::Interval range,
                             unsigned long long* first) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    const auto x = static_cast<double>(values[i]);
    if ((range.has_low ? x >= range.low : x > range.low) &&
        (range.has_high ? x <= range.high : x < range.high)) {
      continue;
    }
    atomicMin(first, i);
    return;
  }
}

template <class T>
std::size_t first_outside(const Array<T>& array, course::Interval range) {
  if (array.memory() == Memory::cpu) {
    for (std::size_t i = 0; i < array.size(); ++i) {
      if (!range.contains(array.data()[i])) return i;
    }
    return none;
  }
  const DeviceArray<unsigned long long> first(std::vector{none});
  find_outside<<<4096, 256>>>(array.data(), array.size(), range, first.data());
  CUDA_CHECK(cudaGetLastError());
  return first.to_host()[0];
}

}  // namespace

std::shared_ptr<void> allocate(Memory memory, std::size_t bytes) {
  void* start = nullptr;
  if (memory == Memory::gpu) {
    CUDA_CHECK(cudaMalloc(&start, bytes));
    return {start, cudaFree};
  }
  start = std::aligned_alloc(cache_line, (bytes / cache_line + 1) * cache_line);
  if (start == nullptr) throw std::bad_alloc();
  return {start, std::free};
}

std::shared_ptr<void> allocate_pinned(std::size_t bytes) {
  void* start = nullptr;
  CUDA_CHECK(cudaMallocHost(&start, bytes));
  return {start, cudaFreeHost};
}

Bytes::Bytes(Memory memory, std::size_t bytes) : memory_(memory), bytes_(bytes) {
  const auto must_fit =
      memory == Memory::gpu ? course::require_gpu_memory : course::require_cpu_memory;
  must_fit(static_cast<double>(bytes));
  storage_ = allocate(memory, bytes + guard_bytes);
  poison();
}

void Bytes::poison() const {
  if (memory_ == Memory::cpu) {
    std::memset(start(), course::poison_byte, bytes_ + guard_bytes);
  } else {
    CUDA_CHECK(cudaMemset(start(), course::poison_byte, bytes_ + guard_bytes));
    CUDA_CHECK(cudaDeviceSynchronize());  // the next write may come on any CUDA stream
  }
}

void Bytes::read(std::size_t offset, std::size_t bytes, void* into) const {
  const char* from = static_cast<const char*>(start()) + offset;
  if (memory_ == Memory::cpu) {
    std::memcpy(into, from, bytes);
  } else {
    CUDA_CHECK(cudaMemcpy(into, from, bytes, cudaMemcpyDeviceToHost));
  }
}

course::Verdict Bytes::guard_intact() const {
  std::vector<unsigned char> guard(guard_bytes);
  read(bytes_, guard_bytes, guard.data());
  const bool intact = guard == std::vector<unsigned char>(guard_bytes, course::poison_byte);
  return course::verdict(intact, intact ? "no write past the end" : "a write past the end", "none");
}

template <class T>
course::Verdict written_in_range(const Array<T>& array, course::Interval range) {
  const std::size_t first = first_outside(array, range);
  if (first == none) return array.guard_intact();
  const T value = array.slice(first, 1)[0];
  const std::string seen =
      course::detail::is_poison(value) ? "nothing written" : course::detail::show(value);
  return course::verdict(false, seen + " at element " + std::to_string(first),
                         "a value in " + range.text());
}

template course::Verdict written_in_range(const Array<float>&, course::Interval);
template course::Verdict written_in_range(const Array<double>&, course::Interval);
template course::Verdict written_in_range(const Array<std::uint32_t>&, course::Interval);

}  // namespace bench
