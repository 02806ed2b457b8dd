// Sobol points are even only as a whole set, of points 0 to 2^m - 1, and only while each coordinate
// keeps its leading bits. Skipping a point or rounding a word up breaks the set.
#include <cstddef>
#include <cstdint>

#include "word_source.hpp"

// Coordinate `axis`, 0 or 1, of Sobol point `index`, as a fraction of 2^32. Each bit of the index
// has a direction number, and those of the bits that are set are XORed together.
std::uint32_t sobol_word(std::size_t index, int axis) {
  std::uint32_t word = 0, direction = 0x80000000;
  for (; index > 0; index /= 2) {
    if (index % 2 == 1) word ^= direction;
    direction = axis == 0 ? direction >> 1 : direction ^ direction >> 1;
  }
  return word;
}

// A float holds 24 bits, so this is exact: it never reaches 1, or the next slice.
float fraction(std::uint32_t word) { return static_cast<float>(word >> 8) * 0x1p-24f; }

// Writes n scrambled points.
void sobol_points(course::WordSource& source, float* x, float* y, std::size_t n) {
  // XOR only swaps whole slices with each other. A word for each axis lets a point fall anywhere.
  const std::uint32_t scramble_x = source.word();
  const std::uint32_t scramble_y = source.word();
  for (std::size_t i = 0; i < n; ++i) {
    x[i] = fraction(sobol_word(i, 0) ^ scramble_x);
    y[i] = fraction(sobol_word(i, 1) ^ scramble_y);
  }
}
