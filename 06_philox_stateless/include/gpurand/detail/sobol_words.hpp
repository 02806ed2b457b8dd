// One coordinate of the Sobol points in turn, for the stand-in's Sobol states. Unlike sobol_axis it
// copies its direction numbers, as cuRAND does, and they have their first digit in the highest bit.
#pragma once

#include "portability.hpp"

namespace gpurand::detail {

// For a word of 32 or 64 bits that is not 0.
template <class Word>
GPURAND_INLINE unsigned place_of_lowest_one(Word x) {
  return sizeof x == 4 || low(x) != 0 ? trailing_zeros(low(x)) : 32 + trailing_zeros(high(x));
}

// The members are public and have no defaults, since a cuRAND state is a plain C struct.
template <class Word>
struct sobol_words {
  static constexpr unsigned digits = 8 * sizeof(Word);

  Word point, word, directions[digits];

  // Every word is XORed with `shift`.
  GPURAND_INLINE void start(const Word* new_directions, Word shift, Word first_point) {
    for (unsigned k = 0; k < digits; ++k) directions[k] = new_directions[k];
    point = 0;
    word = shift;
    skip_words(first_point);
  }

  // The next point's Gray code differs in one bit. After the last point, point 0 comes again.
  GPURAND_INLINE Word operator()() {
    const Word given = word;
    word ^= directions[place_of_lowest_one(++point | Word{1} << (digits - 1))];
    return given;
  }

  GPURAND_INLINE void skip_words(uint64_t count) {
    const auto to = static_cast<Word>(point + count), changed = point ^ to;
    for (Word bits = changed ^ changed >> 1; bits != 0; bits &= bits - 1) {
      word ^= directions[place_of_lowest_one(bits)];
    }
    point = to;
  }
};

}  // namespace gpurand::detail
