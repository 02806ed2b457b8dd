// The checker's way in to a class that the learner is free to change. The checker sees only a Fill,
// so it need not know the class's members.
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
