// The distributions that the shared tests go through: those of gpurand/detail/list.hpp. Each has a
// file in distributions/ that states its facts, and the tests don't link without it.
#pragma once

#include <string>
#include <vector>

#include "gpurand/detail/list.hpp"
#include "values_at.hpp"

template <class Distribution>
struct Facts {
  struct Example {
    std::string name;  // that no other example has
    Distribution distribution;
    // Pins 65,536 values. People keep seeds in checkpoints and papers: where a pinned value fails,
    // the code is wrong, and the value must not be changed to match it.
    std::uint64_t digest;
  };
  std::vector<Example> examples;  // with parameters that round, and subnormal ones
  gpurand::errc refusal = gpurand::errc::ok;
  std::vector<Distribution> refused = {};
  bool same_bits_on_gpu = true;
};

template <class Distribution>
Facts<Distribution> facts();

#define DECLARE_FACTS(D, ...) \
  template <>                 \
  Facts<D> facts();
GPURAND_FOR_EACH_FILL(DECLARE_FACTS)
#undef DECLARE_FACTS
