// Runs a fill into poisoned memory with guard bytes on both sides, and returns what it wrote.
// An element that it skipped is still poison, and a write outside the array throws CheckFailure.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace course {

enum class Memory { cpu, gpu };

namespace detail {
void guarded_fill(Memory memory, void* result, std::size_t bytes, std::size_t offset_bytes,
                  const std::function<void(void*)>& fill);
}

// Calls fill(T* out, n), with `out` lying `offset` elements past a 256-byte boundary.
template <class T, class Fill>
std::vector<T> output(Memory memory, std::size_t n, Fill&& fill, std::size_t offset = 0) {
  std::vector<T> values(n);
  detail::guarded_fill(memory, values.data(), n * sizeof(T), offset * sizeof(T),
                       [&](void* out) { fill(static_cast<T*>(out), n); });
  return values;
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
