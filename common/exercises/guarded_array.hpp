// Arrays that a checker hands to an exercise and keeps between calls.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "output.hpp"

namespace course {

// Where this exercise's code runs, and so where its arrays must lie.
Memory exercise_memory();

class GuardedBytes {
 public:
  GuardedBytes(Memory memory, const void* contents, std::size_t bytes);
  void* data() const;
  void read(void* contents) const;  // throws CheckFailure after a write on either side

 private:
  Memory memory_;
  std::size_t bytes_;
  std::shared_ptr<unsigned char> storage_;
};

template <class T>
class GuardedArray {
 public:
  explicit GuardedArray(const std::vector<T>& values, Memory memory = exercise_memory())
      : size_(values.size()), bytes_(memory, values.data(), size_ * sizeof(T)) {}

  T* data() const { return static_cast<T*>(bytes_.data()); }

  // Waits for the GPU, and throws CheckFailure after a write outside the array.
  std::vector<T> values() const {
    std::vector<T> result(size_);
    bytes_.read(result.data());
    return result;
  }

 private:
  std::size_t size_;
  GuardedBytes bytes_;
};

}  // namespace course
