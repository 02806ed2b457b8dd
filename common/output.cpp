#include "output.hpp"

#include <algorithm>
#include <cstdint>

#include "checks.hpp"
#include "cuda_check.hpp"

namespace course::detail {
namespace {

constexpr std::size_t alignment = 256;  // what cudaMalloc gives
constexpr std::size_t guard_bytes = 16 * alignment;

void check_guard(const unsigned char* guard, std::size_t bytes, const char* side) {
  const auto damaged = std::count_if(guard, guard + bytes, [](auto b) { return b != poison_byte; });
  if (damaged > 0) {
    throw CheckFailure(format("saw %td bytes written %s the array, expected none", damaged, side));
  }
}

void fill_on_cpu(void* result, std::size_t before, std::size_t bytes,
                 const std::function<void(void*)>& fill) {
  std::vector<unsigned char> storage(alignment + before + bytes + guard_bytes, poison_byte);
  unsigned char* start =
      storage.data() + (-reinterpret_cast<std::uintptr_t>(storage.data())) % alignment;
  fill(start + before);
  check_guard(start, before, "before");
  check_guard(start + before + bytes, guard_bytes, "after");
  std::copy_n(start + before, bytes, static_cast<unsigned char*>(result));
}

void fill_on_gpu(void* result, std::size_t before, std::size_t bytes,
                 const std::function<void(void*)>& fill) {
  const DeviceArray<unsigned char> storage(before + bytes + guard_bytes);
  CUDA_CHECK(cudaMemset(storage.data(), poison_byte, storage.bytes()));
  CUDA_CHECK(cudaDeviceSynchronize());
  unsigned char* out = storage.data() + before;
  fill(out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());

  std::vector<unsigned char> guard(before);
  CUDA_CHECK(cudaMemcpy(guard.data(), storage.data(), before, cudaMemcpyDeviceToHost));
  check_guard(guard.data(), before, "before");
  CUDA_CHECK(cudaMemcpy(guard.data(), out + bytes, guard_bytes, cudaMemcpyDeviceToHost));
  check_guard(guard.data(), guard_bytes, "after");
  CUDA_CHECK(cudaMemcpy(result, out, bytes, cudaMemcpyDeviceToHost));
}

}  // namespace

void guarded_fill(Memory memory, void* result, std::size_t bytes, std::size_t offset_bytes,
                  const std::function<void(void*)>& fill) {
  const auto run = memory == Memory::gpu ? fill_on_gpu : fill_on_cpu;
  run(result, guard_bytes + offset_bytes, bytes, fill);
}

}  // namespace course::detail
