// The state of a Position, or of a Generator, whose stream moves on. The GIL guards it.
#pragma once

#include <nanobind/nanobind.h>

#include <atomic>

#include "gpurand/generator.hpp"

namespace gpurand::python {

// PyTorch numbers its backward passes. This is the one that the thread is in.
inline constexpr int64_t no_backward_pass = -1;
int64_t backward_pass();

class source {
 public:
  source(position start, bool is_generator);
  ~source();
  source(const source&) = delete;
  source& operator=(const source&) = delete;

  // Returns the first of the streams.
  uint64_t take(uint64_t streams);
  // Undoes take(1), unless another thread or process has taken the next stream.
  void give_back(uint64_t stream);

  position at;
  const bool moves_on;
  // None, or the block or the rows of a larger array that each call fills.
  nanobind::object part = nanobind::none();
  // Once other processes have copies: the first stream that none of them has taken.
  std::atomic<uint64_t>* shared_next = nullptr;
  // A checkpoint that runs a function again may draw from a generator that the function makes.
  int64_t made_in_backward_pass = no_backward_pass;
};

}  // namespace gpurand::python
