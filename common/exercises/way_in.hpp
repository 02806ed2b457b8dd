// How a checker reaches a class that the learner is free to change.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace course {

using Fill = std::function<void(float* out, std::size_t n)>;

// The fill() of a new Source(seed), which lives as long as the result.
template <class Source, class Seed>
Fill fill_of(Seed seed) {
  return [source = std::make_shared<Source>(seed)](float* out, std::size_t n) {
    source->fill(out, n);
  };
}

}  // namespace course
