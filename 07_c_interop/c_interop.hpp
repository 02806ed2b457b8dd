// Lesson 07: calling CUDA from C. C must be able to read its steps, so two C headers declare them:
// pool_dropout.h has step 1's launcher, and steps/c_callers.h has the C code of steps 1 and 2.
// Step 3 is python/first.py.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "cuda_check.hpp"
#include "pool_dropout.h"
#include "steps/c_callers.h"

namespace c_interop {

// How a C++ caller owns the handle.
using OwnedPool = std::unique_ptr<state_pool, void (*)(state_pool*)>;

inline OwnedPool make_pool(std::uint64_t seed, unsigned size) {
  state_pool* pool = nullptr;
  CUDA_CHECK(state_pool_create(seed, size, &pool));
  return {pool, state_pool_destroy};
}

// steps/reference.cpp: what successive calls of pool_dropout on one pool make of arrays of n ones.
std::vector<std::vector<float>> pool_dropout_reference(std::uint64_t seed, unsigned pool_size,
                                                       float p, std::size_t n, int calls);

}  // namespace c_interop
