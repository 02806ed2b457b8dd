#include "gpu/guarded_buffer.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "cuda_check.hpp"
#include "gpu/findings.hpp"

namespace course {
namespace {

constexpr std::size_t alignment = 256;
// Wide enough for a whole block of threads to write one generator state each past the end.
constexpr std::size_t guard_bytes = 256 * alignment;

}  // namespace

std::shared_ptr<void> allocate(Memory memory, std::size_t bytes) {
  void* start = nullptr;
  if (memory == Memory::gpu) {
    CUDA_CHECK(cudaMalloc(&start, bytes));
    return {start, cudaFree};
  }
  if (posix_memalign(&start, alignment, bytes) != 0) throw std::bad_alloc();
  return {start, std::free};
}

GuardedBytes::GuardedBytes(Memory memory, std::size_t bytes, std::size_t offset)
    : memory_(memory),
      before_(guard_bytes + offset),
      bytes_(bytes),
      storage_(allocate(memory, before_ + bytes + guard_bytes)) {
  practice::name_array(start(), bytes);
  poison();
}

unsigned char* GuardedBytes::start() const {
  return static_cast<unsigned char*>(storage_.get()) + before_;
}

void GuardedBytes::poison() const {
  start_new_history();
  const std::size_t all = before_ + bytes_ + guard_bytes;
  if (memory_ == Memory::cpu) {
    std::memset(storage_.get(), poison_byte, all);
  } else {
    CUDA_CHECK(cudaMemset(storage_.get(), poison_byte, all));
    CUDA_CHECK(cudaDeviceSynchronize());  // the next write may come on any CUDA stream
  }
}

void GuardedBytes::copy(void* to, const void* from, std::size_t bytes) const {
  start_new_history();
  if (bytes == 0) return;
  if (memory_ == Memory::cpu) {
    std::memcpy(to, from, bytes);
  } else {
    CUDA_CHECK(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    CUDA_CHECK(cudaStreamSynchronize(nullptr));  // a small copy may return before it lands
  }
}

Verdict GuardedBytes::guards_intact() const {
  if (memory_ == Memory::gpu) CUDA_CHECK(cudaDeviceSynchronize());
  for (const bool before : {true, false}) {
    std::vector<unsigned char> guard(before ? before_ : guard_bytes);
    copy(guard.data(), before ? start() - before_ : start() + bytes_, guard.size());
    if (guard == std::vector<unsigned char>(guard.size(), poison_byte)) continue;
    const std::size_t damaged = guard.size() - std::count(guard.begin(), guard.end(), poison_byte);
    const char* side = before ? "before" : "after";
    return verdict(false, format("%zu bytes written %s the array", damaged, side), "none");
  }
  return verdict(true, "no write outside the array", "");
}

void require_launched(Memory memory) {
  if (memory == Memory::gpu) CUDA_CHECK(cudaGetLastError());
}

}  // namespace course
