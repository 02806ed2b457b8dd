// Philox blocks in bulk on a CPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gpurand/philox.hpp"

namespace gpurand::detail {

// Both functions round `count` up to a multiple of this, and `out` must have room for that.
inline constexpr std::size_t blocks_at_once = 32;

// out[i] = block_at(seed, stream, first + i), left to the compiler to vectorise.
void make_blocks_plainly(std::uint64_t seed, std::uint64_t stream, std::uint64_t first,
                         std::size_t count, block* out);

// The same blocks, by the fastest way that this CPU has.
void make_blocks(std::uint64_t seed, std::uint64_t stream, std::uint64_t first, std::size_t count,
                 block* out);

}  // namespace gpurand::detail
