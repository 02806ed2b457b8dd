// Memory that shows a wrong write. It starts as poison, so an element that was skipped stands out,
// and it has guard bytes on both sides, so a write outside the array does too.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "checks/exact.hpp"
#include "practice_gpu/practice.hpp"

namespace course {

enum class Memory { cpu, gpu };

// Uninitialised, unguarded, and aligned as cudaMalloc aligns.
std::shared_ptr<void> allocate(Memory memory, std::size_t bytes);

// Copies share the memory.
class GuardedBytes {
 public:
  // The array starts `offset` bytes past a 256-byte boundary.
  GuardedBytes(Memory memory, std::size_t bytes, std::size_t offset);

  Memory memory() const { return memory_; }
  std::size_t bytes() const { return bytes_; }
  void poison() const;
  Verdict guards_intact() const;  // waits for the GPU

 protected:
  unsigned char* start() const;
  void copy(void* to, const void* from, std::size_t bytes) const;

 private:
  Memory memory_;
  std::size_t before_, bytes_;
  std::shared_ptr<void> storage_;
};

template <class T>
class GuardedBuffer : public GuardedBytes {
 public:
  GuardedBuffer(Memory memory, std::size_t size, std::size_t offset = 0)
      : GuardedBytes(memory, size * sizeof(T), offset * sizeof(T)) {}
  GuardedBuffer(Memory memory, const std::vector<T>& values)
      : GuardedBuffer(memory, values.size()) {
    copy(data(), values.data(), bytes());
  }

  T* data() const { return reinterpret_cast<T*>(start()); }
  std::size_t size() const { return bytes() / sizeof(T); }

  // The practice GPU's findings then say "states[3]".
  void call_it(const std::string& name) const {
    practice::name_array(data(), bytes(), name, sizeof(T));
  }

  std::vector<T> slice(std::size_t first, std::size_t count) const {
    std::vector<T> part(count);
    copy(part.data(), data() + first, count * sizeof(T));
    return part;
  }

  // Throws CheckFailure after a write outside the array.
  std::vector<T> values() const {
    const Verdict guards = guards_intact();
    if (guards.failed()) throw CheckFailure(guards.text());
    return slice(0, size());
  }
};

// Throws if the last launch on a GPU never started.
void require_launched(Memory memory);

// What fill(T* out, n) writes, with `out` lying `offset` elements past a 256-byte boundary.
template <class T, class Fill>
std::vector<T> output(Memory memory, std::size_t n, Fill&& fill, std::size_t offset = 0) {
  const GuardedBuffer<T> buffer(memory, n, offset);
  fill(buffer.data(), n);
  require_launched(memory);
  return buffer.values();
}

template <class T, class Fill>
std::vector<T> cpu_output(std::size_t n, Fill&& fill, std::size_t offset = 0) {
  return output<T>(Memory::cpu, n, fill, offset);
}

template <class T, class Fill>
std::vector<T> gpu_output(std::size_t n, Fill&& fill, std::size_t offset = 0) {
  return output<T>(Memory::gpu, n, fill, offset);
}

// The next n values of anything with fill(out, n).
template <class T = float, class Step>
std::vector<T> next_values(Memory memory, Step&& step, std::size_t n, std::size_t offset = 0) {
  return output<T>(memory, n, [&](T* out, std::size_t count) { step.fill(out, count); }, offset);
}

}  // namespace course
