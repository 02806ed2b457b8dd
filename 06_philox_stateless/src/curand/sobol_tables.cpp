#include "curand/sobol_tables.hpp"

#include "gpurand/tables.hpp"

namespace gpurand::detail::stand_in {
namespace {

constexpr unsigned digits = sobol_words_per_dimension;

// cuRAND's scrambling has no seed. This one is "scramble" in ASCII.
uint32_t scrambling_word(unsigned dimension, unsigned index) {
  return value_at({0x736372616d626c65, dimension, index}, bits32());
}

// Each digit that is 1 flips a random choice of the later digits. See Matoušek, "On the
// L2-discrepancy for anchored boxes" (1998). No digit changes an earlier one, so the points stay
// as even as they were.
void scramble(unsigned dimension, uint32_t* column) {
  uint32_t scrambled[digits] = {};
  for (unsigned bit = 0; bit < digits; ++bit) {
    const uint32_t own = 1u << bit, flips = own | (scrambling_word(dimension, bit) & (own - 1));
    for (unsigned k = 0; k < digits; ++k) scrambled[k] ^= (column[k] & own) != 0 ? flips : 0;
  }
  for (unsigned k = 0; k < digits; ++k) column[k] = scrambled[k];
  column[digits] = scrambling_word(dimension, digits);
}

}  // namespace

std::vector<uint32_t> sobol_columns(unsigned dimensions, bool scrambled) {
  const std::vector<uint32_t> plain = sobol_table(dimensions);
  std::vector<uint32_t> columns(words_per_column * dimensions);
  for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
    uint32_t* column = &columns[words_per_column * dimension];
    for (unsigned k = 0; k < digits; ++k) column[k] = reversed(plain[digits * dimension + k]);
    if (scrambled) scramble(dimension, column);
  }
  return columns;
}

std::vector<uint32_t> poisson_steps(double mean) {
  // Pours the buckets of the alias table back into each count's share of the 2^32 words.
  const std::vector<uint32_t> alias = poisson_table<uint32_t>(mean);
  const std::size_t buckets = alias.size() - 1;
  constexpr uint64_t words = uint64_t{1} << 32;
  std::vector<uint64_t> shares(buckets);
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    const uint64_t own = alias[bucket] / buckets;
    shares[bucket] += own;
    shares[alias[bucket] % buckets] += words / buckets - own;
  }

  std::vector<uint32_t> steps;
  for (uint64_t end = shares[0]; end < words; end += shares[steps.size()]) {
    steps.push_back(low(end));
  }
  steps.push_back(alias.back());
  return steps;
}

}  // namespace gpurand::detail::stand_in
