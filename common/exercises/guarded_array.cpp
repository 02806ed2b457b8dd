#include "guarded_array.hpp"

#include <algorithm>

#include "checks.hpp"
#include "cuda_check.hpp"

namespace course {
namespace {

using Bytes = std::vector<unsigned char>;

// Wide enough for a whole block of threads to write one generator state each past the end.
constexpr std::size_t guard_bytes = 65536;

void check_guard(const unsigned char* guard, const char* side) {
  const auto damaged =
      std::count_if(guard, guard + guard_bytes, [](auto byte) { return byte != poison_byte; });
  if (damaged > 0) {
    throw CheckFailure(format("saw %td bytes written %s the array, expected none", damaged, side));
  }
}

}  // namespace

GuardedBytes::GuardedBytes(Memory memory, const void* contents, std::size_t bytes)
    : memory_(memory), bytes_(bytes) {
  const auto host = std::make_shared<Bytes>(bytes + 2 * guard_bytes, poison_byte);
  std::copy_n(static_cast<const unsigned char*>(contents), bytes, host->data() + guard_bytes);
  if (memory == Memory::gpu) {
    const auto device = std::make_shared<DeviceArray<unsigned char>>(*host);
    storage_ = {device, device->data()};
  } else {
    storage_ = {host, host->data()};
  }
}

void* GuardedBytes::data() const { return storage_.get() + guard_bytes; }

void GuardedBytes::read(void* contents) const {
  Bytes all(bytes_ + 2 * guard_bytes);
  if (memory_ == Memory::gpu) {
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaMemcpy(all.data(), storage_.get(), all.size(), cudaMemcpyDeviceToHost));
  } else {
    std::copy_n(storage_.get(), all.size(), all.data());
  }
  check_guard(all.data(), "before");
  check_guard(all.data() + guard_bytes + bytes_, "after");
  std::copy_n(all.data() + guard_bytes, bytes_, static_cast<unsigned char*>(contents));
}

}  // namespace course
