// The reference for every fill: its values, one at a time.
#pragma once

#include <cstddef>
#include <vector>

#include "gpurand/distributions.hpp"

template <class Distribution>
auto values_at(gpurand::position at, const Distribution& distribution, std::size_t n) {
  std::vector<typename Distribution::value_type> values(n);
  for (auto& value : values) {
    value = gpurand::value_at(at, distribution);
    ++at.index;
  }
  return values;
}

// The exception to varied.hpp's rule: a bad element of these floats is still 0 or 1.
GPURAND_INLINE float value_or_nan(gpurand::position at, const gpurand::float_bernoulli& coin) {
  return gpurand::value_at(at, coin);
}
