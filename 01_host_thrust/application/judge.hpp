// The application of lesson 01: is this generator any good? Each test measures how far a sample
// lies from what chance would give, and turns that distance into a p-value.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace host_thrust {

struct Suspect {
  std::string name;
  int bits;  // in each of its words
  std::function<std::uint32_t()> next_word;

  // From 0 to sides - 1, by the word's top bits.
  unsigned roll(unsigned sides) const {
    return static_cast<unsigned>(std::uint64_t{next_word()} * sides >> bits);
  }
};

Suspect randu(std::uint64_t seed);  // IBM's generator of the 1960s
Suspect minstd(std::uint64_t seed);
Suspect xorwow(std::uint64_t seed);  // cuRAND's default
Suspect philox(std::uint64_t seed);  // the generator of lesson 06

struct Finding {
  double statistic;
  double p_value;  // the chance that truly random words would give a statistic this bad, or worse
};

// For counts in two or more bins that should all be equally full.
Finding chi_square_test(const std::vector<unsigned>& counts);

// Rolls a die, and counts each face.
Finding dice_test(const Suspect& suspect);

// Takes three words as a point in a cube, and counts the points in each of its small cells.
Finding cube_test(const Suspect& suspect);

// Fills a square with the lowest bits of the words. The statistic is the square's rank: how many of
// its rows cannot be made by XORing other rows.
inline constexpr unsigned rank_test_side = 512;
Finding rank_test(const Suspect& suspect);

}  // namespace host_thrust
