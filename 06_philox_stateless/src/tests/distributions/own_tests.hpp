// What a distribution's own tests share.
#pragma once

#include "../cases.hpp"
#include "testing/testing.hpp"

inline constexpr gpurand::block zeros{0, 0, 0, 0}, ones{~0u, ~0u, ~0u, ~0u};
inline constexpr std::size_t sample_size = 200'000;

// The first block of seed 1, stream 2, which docs/stream-format.md quotes.
template <class Distribution>
void check_first(const Distribution& distribution,
                 const std::vector<typename Distribution::value_type>& expected) {
  CHECK_PASSES(course::equal_values(values_at({1, 2, 0}, distribution, expected.size()), expected));
}
