// A shortcut for the search of counts.hpp. The count that the search finds rises in steps with its
// uniform, so a table of those steps gives it in seven look-ups. The table is worked out in another
// way than the search, and rounds differently. So next to a step, the search itself decides.
#pragma once

#include "gpu/shortcut.cuh"

namespace gpurand::detail {

template <class Law>
struct search_shortcut {
  using entry_type = uint32_t;
  static constexpr unsigned capacity = longest_search;
  static constexpr bool rejects_often = false;

  Law law;
  double total;
  uint32_t last;

  // As measured on an H200. A look-up saves all but one of a search's log(total) steps.
  bool repays(std::size_t n) const { return (::log(total) - 1) * static_cast<double>(n) > 0x1p23; }

  GPURAND_INLINE unsigned size() const { return capacity; }

  // A uniform whose top word is above this gives a count above k. Both ways of summing the
  // probabilities are right to about 2^-45, so one word to spare is plenty.
  __device__ uint32_t entry(unsigned k) const {
    if (k >= last || k + 1 == capacity) return UINT32_MAX;
    double term = 1, sum = 1, whole = total;  // all in units of p(0) / j!
    for (unsigned j = 1; j <= k; ++j) {
      term *= law.growth(j);
      sum = sum * j + term;
      whole *= j;
    }
    return static_cast<uint32_t>(minimum(sum / whole * 0x1p32 + 1, double{UINT32_MAX}));
  }

  template <class Engine>
  __device__ uint32_t try_once(Engine& random, const uint32_t* steps) const {
    const block words{random(), random(), 0, 0};
    const uint32_t top = words.y;
    uint32_t count = 0;
#pragma unroll
    for (unsigned half = capacity / 2; half > 0; half /= 2) {
      if (top > steps[count + half - 1]) count += half;
    }
    if (steps[count] - top > 2) return count;  // a word to spare below the step as well
    count = search_from(standard_uniform(words), law, total, last);
    return count <= last ? count : no_count;
  }
};

template <class Law>
search_shortcut<Law> shortcut_for(const Law& law, double total, uint32_t last) {
  return {law, total, last};
}

}  // namespace gpurand::detail
