// Philox blocks in bulk on a CPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gpurand/philox.hpp"
#include "gpurand/vectorised.hpp"

namespace gpurand::detail {

inline constexpr std::size_t blocks_at_once = 64;

// out[i] = block_at(seed, stream, first + i), for blocks whose numbers share their high word.
// It may round `count` up to a multiple of blocks_at_once, and `out` must have room for that.
// Meanwhile it fetches the memory at `destination`, where the values will go, into the cache.
void make_blocks(vector_unit unit, std::uint64_t seed, std::uint64_t stream, std::uint64_t first,
                 std::size_t count, block* out, const void* destination);

}  // namespace gpurand::detail
