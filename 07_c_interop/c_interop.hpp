// Lesson 07: calling CUDA from C. The steps are declared in the two C headers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "steps/c_callers.h"
#include "cuda_check.hpp"
#include "pool_dropout.h"

namespace c_interop {

// How a C++ caller owns the handle.
using OwnedPool = std::unique_ptr<state_pool, void (*)(state_pool*)>;

inline OwnedPool make_pool(std::uint64_t seed, unsigned size) {
  state_pool* pool = nullptr;
  CUDA_CHECK(state_pool_create(seed, size, &pool));
  return {pool, state_pool_destroy};
}

// reference.cpp: what successive calls of pool_dropout on one pool make of arrays of n ones.
std::vector<std::vector<float>> pool_dropout_reference(std::uint64_t seed, unsigned pool_size,
                                                       float p, std::size_t n, int calls);

}  // namespace c_interop
