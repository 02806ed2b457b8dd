// 64-bit integers in bulk on a CPU.
#pragma once

#include "gpurand/distributions/integers.hpp"
#include "gpurand/vectorised.hpp"

namespace gpurand::detail {

template <class Map>
inline constexpr bool is_wide_integers =
    is_same<Map, integers<int64_t>> || is_same<Map, integers<uint64_t>>;

// Up to this range, a block's last word nearly always decides the value alone.
inline constexpr uint64_t small_range = 1 << 20;

// Writes the first of n integers, whose indices share their high word, and says how many it wrote.
// It leaves those that don't fill a group of blocks, and all of them if `unit` is the baseline.
std::size_t make_wide_integers(vector_unit unit, position at, uint64_t lowest, uint64_t range,
                               uint64_t* out, std::size_t n);

}  // namespace gpurand::detail
