// A row's output, which may be far too large to copy back and check on the host.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "checks.hpp"
#include "output.hpp"

namespace bench {

using course::Memory;

// How many values at each end of an array go through the slower checks.
inline constexpr std::size_t sample_size = std::size_t{1} << 15;

// Uninitialised, and aligned for the widest vector.
std::shared_ptr<void> allocate(Memory memory, std::size_t bytes);
std::shared_ptr<void> allocate_pinned(std::size_t bytes);

// Starts poisoned, and has guard bytes after its end. Copies share the memory.
class Bytes {
 public:
  // Throws std::length_error for a size that doesn't fit.
  Bytes(Memory memory, std::size_t bytes);

  Memory memory() const { return memory_; }
  std::size_t bytes() const { return bytes_; }
  void poison() const;
  course::Verdict guard_intact() const;

 protected:
  void* start() const { return storage_.get(); }
  void read(std::size_t offset, std::size_t bytes, void* into) const;

 private:
  Memory memory_;
  std::size_t bytes_;
  std::shared_ptr<void> storage_;
};

template <class T>
class Array : public Bytes {
 public:
  Array(Memory memory, std::size_t size) : Bytes(memory, size * sizeof(T)) {}

  T* data() const { return static_cast<T*>(start()); }
  std::size_t size() const { return bytes() / sizeof(T); }

  std::vector<T> slice(std::size_t first, std::size_t count) const {
    std::vector<T> values(count);
    read(first * sizeof(T), count * sizeof(T), values.data());
    return values;
  }
  std::vector<T> all() const { return slice(0, size()); }
  std::vector<T> head() const { return slice(0, sampled()); }
  std::vector<T> tail() const { return slice(size() - sampled(), sampled()); }

 private:
  std::size_t sampled() const { return std::min(size(), sample_size); }
};

// Over the whole array, where it lies, and its guard. For float, double and std::uint32_t. The
// poison is a NaN or the largest integer, so this also finds what was not written.
template <class T>
course::Verdict written_in_range(const Array<T>& array, course::Interval range);

}  // namespace bench
