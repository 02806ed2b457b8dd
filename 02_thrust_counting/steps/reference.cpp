// The same numbers from the definition of Park, Miller and Stockmeyer's minimal standard generator:
// one word after another, with a plain remainder, and none of the steps' code.
#include <algorithm>

#include "thrust_counting.hpp"

namespace thrust_counting {

std::vector<std::uint32_t> reference_words(std::uint64_t seed, std::size_t n) {
  std::uint64_t state = std::max<std::uint64_t>(seed % modulus, 1);
  std::vector<std::uint32_t> words(n);
  for (std::uint32_t& word : words) {
    state = state * multiplier % modulus;
    word = static_cast<std::uint32_t>(state);
  }
  return words;
}

std::vector<float> reference(std::uint64_t seed, std::size_t n, float low, float high) {
  const float below_high = std::nextafter(high, low);
  const std::vector<std::uint32_t> words = reference_words(seed, n);
  std::vector<float> values(n);
  for (std::size_t i = 0; i < n; ++i) {
    const float unit = static_cast<float>(words[i] - 1) / 0x1p31f;
    values[i] = std::min(below_high, std::fma(unit, high - low, low));
  }
  return values;
}

}  // namespace thrust_counting
