// Every seed is 48271^k mod (2^31 - 1) for one k, its place on the cycle. Shanks's baby-step
// giant-step method finds k with about twice the square root of the period in steps.
#include "thrust_counting.hpp"

namespace thrust_counting {

constexpr std::uint32_t stride = 46341;  // the square root of the period, rounded up
constexpr std::uint32_t stride_back = jump(1, period - stride);

CycleMap::CycleMap() : first_places_(stride) {
  for (std::uint32_t k = 0, word = 1; k < stride; ++k, word = multiply(word, multiplier)) {
    first_places_[word] = k;
  }
}

// Walks back from the seed until it lands among the first places, which no stride can step over.
std::uint32_t CycleMap::place(std::uint64_t seed) const {
  std::uint32_t word = engine_seed(seed), walked = 0;
  for (; first_places_.count(word) == 0; walked += stride) word = multiply(word, stride_back);
  return walked + first_places_.at(word);
}

}  // namespace thrust_counting
