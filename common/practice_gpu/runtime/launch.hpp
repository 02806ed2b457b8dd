// Checks a launch as a card would, and runs its blocks one after another.
#pragma once

#include <cstddef>
#include <cstdint>

#include "memory.hpp"

namespace practice {

// cudaFuncSetAttribute raises this. It holds for all kernels, where a card has one for each.
extern std::size_t shared_bytes_allowed;

// Called as a block first touches a shared variable.
void use_shared(Region& variable);

// Of the running launch.
std::uint64_t block_at(Time time);

}  // namespace practice
