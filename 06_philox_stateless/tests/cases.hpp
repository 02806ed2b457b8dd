// The distributions that the library's tests go through, and their values one at a time.
#pragma once

#include <cstddef>
#include <vector>

#include "gpurand/distributions.hpp"

// All that give the same bits everywhere, with parameters that round, and subnormal ones.
template <class Visit>
void for_each_portable_distribution(Visit visit) {
  using namespace gpurand;
  visit("bits32", bits32());
  visit("bits64", bits64());
  visit("uniform float", uniform<float>(-0.3f, 1.7e3f));
  visit("subnormal uniform float", uniform<float>(-1e-44f, 3e-44f));
  visit("uniform double", uniform<double>(-0.3, 1.7e3));
  visit("normal float", normal<float>(0.1f, 1.3f));
  visit("subnormal normal float", normal<float>(0, 1e-41f));
  visit("normal double", normal<double>(0.1, 1.3));
  visit("bernoulli", bernoulli(0.3));
  visit("below", below(1'000'003));
}

template <class Distribution>
auto values_at(gpurand::position at, const Distribution& distribution, std::size_t n) {
  std::vector<typename Distribution::value_type> values(n);
  for (auto& value : values) {
    value = gpurand::value_at(at, distribution);
    ++at.index;
  }
  return values;
}
