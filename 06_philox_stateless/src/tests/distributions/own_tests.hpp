// What a distribution's own tests share.
#pragma once

#include "../cases.hpp"
#include "gpurand/per_element.hpp"
#include "testing/testing.hpp"

inline constexpr gpurand::block zeros{0, 0, 0, 0}, ones{~0u, ~0u, ~0u, ~0u};
inline constexpr std::size_t sample_size = 200'000;

// Stands for an array of parameters. A check reads none.
template <class T>
inline constexpr const T* array_of = nullptr;

// Whether the numbers among these are refused, since no array would suit them.
template <class Distribution, class... Given>
bool is_refused(Given... given) {
  return gpurand::per_element<Distribution>(given...).check() != gpurand::errc::ok;
}

// The first block of seed 1, stream 2, which docs/stream-format.md quotes.
template <class Distribution>
void check_first(const Distribution& distribution,
                 const std::vector<typename Distribution::value_type>& expected) {
  CHECK_PASSES(course::equal_values(values_at({1, 2, 0}, distribution, expected.size()), expected));
}
