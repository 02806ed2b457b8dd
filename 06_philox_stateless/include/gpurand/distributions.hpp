// Every distribution: how random words become values. These mappings are a stored format and never
// change. detail/distribution.hpp says what a distribution consists of.
#pragma once

#include "detail/list.hpp"
#include "detail/sampler.hpp"
#include "error.hpp"

namespace gpurand {

// Element at.index of a stream: what a bulk fill writes there.
template <class Distribution>
GPURAND_INLINE constexpr auto value_at(position at, const Distribution& distribution) {
  if constexpr (detail::is_sampler<Distribution>) {
    return quick_engine(at.seed, at.stream, at.index).draw(distribution);
  } else {
    constexpr unsigned per_block = Distribution::per_block;
    return distribution(block_at(at.seed, at.stream, at.index / per_block), at.index % per_block);
  }
}

}  // namespace gpurand
