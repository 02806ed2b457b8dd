#include "curand/sobol_tables.hpp"

#include <algorithm>

#include "gpurand/tables.hpp"
#include "sobol/directions.hpp"

namespace gpurand::detail::stand_in {
namespace {

// cuRAND's scrambling has no seed. This one is "scramble" in ASCII.
template <class Word>
Word scrambling_word(unsigned dimension, unsigned index) {
  const position at{0x736372616d626c65, dimension, index};
  return static_cast<Word>(digits_in<Word> == 32 ? value_at(at, bits32()) : value_at(at, bits64()));
}

// Each digit that is 1 flips a random choice of the later digits. No digit changes an earlier one,
// so the points stay as even as they were. This is known as a linear matrix scramble.
template <class Word>
void scramble(unsigned dimension, Word* column) {
  constexpr unsigned digits = digits_in<Word>;
  Word scrambled[digits] = {};
  for (unsigned bit = 0; bit < digits; ++bit) {
    const Word own = Word{1} << bit;
    const Word flips = own | (scrambling_word<Word>(dimension, bit) & (own - 1));
    for (unsigned k = 0; k < digits; ++k) scrambled[k] ^= -(column[k] >> bit & 1) & flips;
  }
  std::copy_n(scrambled, digits, column);
  column[digits] = scrambling_word<Word>(dimension, digits);
}

}  // namespace

template <class Word>
std::vector<Word> sobol_columns(unsigned dimensions, bool scrambled) {
  const std::vector<Word> plain = sobol_directions<Word>(dimensions);
  std::vector<Word> columns(words_per_column<Word> * dimensions);
  for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
    Word* column = &columns[words_per_column<Word> * dimension];
    std::copy_n(&plain[std::size_t{digits_in<Word>} * dimension], digits_in<Word>, column);
    if (scrambled) scramble(dimension, column);
  }
  return columns;
}

template std::vector<unsigned> sobol_columns(unsigned, bool);
template std::vector<unsigned long long> sobol_columns(unsigned, bool);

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
