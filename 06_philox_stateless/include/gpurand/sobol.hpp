// Sobol points, which fill a cube more evenly than random ones. Each dimension has 32 direction
// numbers, from Joe and Kuo, "Constructing Sobol sequences with better two-dimensional
// projections" (2008). A coordinate is the XOR of those that the point's Gray code selects.
//
// Owen's scrambling makes the points random and keeps them even. It flips each binary digit or
// not, by a hash of the digits before it. With the first digit in the lowest bit, products and
// sums do just that, since carries only move up: see Burley, "Practical hash-based Owen
// scrambling" (2020). So the table holds its numbers reversed, and the last step turns them round.
#pragma once

#include "detail/normal_quantile.hpp"

namespace gpurand {

inline constexpr unsigned sobol_max_dimensions = 21201, sobol_words_per_dimension = 32;

namespace detail {

// One step with a random odd factor and a random term already gives any two points the joint law
// that Owen's scrambling gives them, and so an estimate its variance. The rest hides the pattern
// that remains among more points. The constants are sqrt 2 and sqrt 3 in fixed point, made even.
GPURAND_INLINE constexpr uint32_t owen_scrambled(uint32_t digits, block key) {
  digits = digits * (key.x | 1) + key.y;
  digits ^= digits * 0x6a09e666;
  digits = digits * (key.z | 1) + key.w;
  return digits ^ digits * 0xbb67ae86;
}

}  // namespace detail

// One coordinate of all 2^32 points. The table is the caller's, from sobol_table in tables.hpp.
// It must hold this dimension, and lie where the values are computed. Dimensions count from 0.
class sobol_axis {
 public:
  GPURAND_INLINE constexpr sobol_axis(const uint32_t* table, unsigned dimension)
      : directions_(table + uint64_t{sobol_words_per_dimension} * dimension) {}

  // Scrambled. Give all the axes of one set of points the same seed and stream.
  GPURAND_INLINE constexpr sobol_axis(const uint32_t* table, unsigned dimension, uint64_t seed,
                                      uint64_t stream)
      : sobol_axis(table, dimension) {
    key_ = block_at(seed, stream, dimension);
    scrambled_ = ~0u;
  }

  // In [0, 1).
  template <class T = float>
  GPURAND_INLINE T uniform(uint32_t point) const {
    return uniform_from<T>(digits(point));
  }

  // Of mean 0 and standard deviation 1.
  template <class T = float>
  GPURAND_INLINE T normal(uint32_t point) const {
    return normal_from<T>(digits(point));
  }

  // The same in two steps, for a loop over points: digits(a ^ b) is digits(a) ^ digits(b), and
  // digits(point) is digits(point - 1) ^ direction(k), where k counts the point's trailing zeros.
  GPURAND_INLINE constexpr uint32_t direction(unsigned k) const { return directions_[k]; }

  GPURAND_INLINE constexpr uint32_t digits(uint32_t point) const {
    const uint32_t gray_code = point ^ point >> 1;
    uint32_t sum = 0;
    for (unsigned k = 0; k < sobol_words_per_dimension; ++k) {
      if ((gray_code >> k & 1) != 0) sum ^= direction(k);
    }
    return sum;
  }

  // A float keeps 24 digits, since rounding could reach 1. A scrambled double takes the middle of
  // its cell, which stands for the digits after the 32nd.
  template <class T>
  GPURAND_INLINE detail::real<T> uniform_from(uint32_t digits) const {
    if constexpr (sizeof(T) == 4) {
      return detail::fraction<T>(word_from(digits));
    } else {
      return detail::fma(static_cast<T>(word_from(digits)), 0x1p-32, (scrambled_ & 1) * 0x1p-33);
    }
  }

  template <class T>
  GPURAND_INLINE detail::real<T> normal_from(uint32_t digits) const {
    return detail::normal_quantile<T>(word_from(digits));
  }

 private:
  GPURAND_INLINE uint32_t word_from(uint32_t digits) const {
    const uint32_t flips = detail::owen_scrambled(digits, key_) ^ digits;
    return detail::reversed(digits ^ (flips & scrambled_));
  }

  const uint32_t* directions_;
  block key_{};
  uint32_t scrambled_ = 0;  // a mask, since gcc vectorises no long loop with a bool in it
};

}  // namespace gpurand
