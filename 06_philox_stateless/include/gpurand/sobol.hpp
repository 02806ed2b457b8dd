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

  // The same in two steps, for a loop that sobol_cursor does not suit: digits(a ^ b) is
  // digits(a) ^ digits(b), and digits(point) is digits(point - 1) ^ direction(k), where k counts
  // the point's trailing zeros.
  GPURAND_INLINE constexpr uint32_t direction(unsigned k) const { return directions_[k]; }

  GPURAND_INLINE constexpr uint32_t digits(uint32_t point) const {
    const uint32_t gray_code = point ^ point >> 1;
    uint32_t sum = 0;
    for (unsigned k = 0; k < sobol_words_per_dimension; ++k) {
      if ((gray_code >> k & 1) != 0) sum ^= direction(k);
    }
    return sum;
  }

  template <class T>
  GPURAND_INLINE detail::real<T> uniform_from(uint32_t digits) const {
    return uniform_of<T>(word_from(digits));
  }

  template <class T>
  GPURAND_INLINE detail::real<T> normal_from(uint32_t digits) const {
    return detail::normal_quantile<T>(word_from(digits));
  }

 private:
  friend class sobol_cursor;

  GPURAND_INLINE uint32_t word_from(uint32_t digits) const {
    const uint32_t flips = detail::owen_scrambled(digits, key_) ^ digits;
    return detail::reversed(digits ^ (flips & scrambled_));
  }

  // A float keeps 24 digits, since rounding could reach 1. A scrambled double takes the middle of
  // its cell, which stands for the digits after the 32nd.
  template <class T>
  GPURAND_INLINE detail::real<T> uniform_of(uint32_t word) const {
    if constexpr (sizeof(T) == 4) {
      return detail::fraction<T>(word);
    } else {
      return detail::fma(static_cast<T>(word), 0x1p-32, (scrambled_ & 1) * 0x1p-33);
    }
  }

  const uint32_t* directions_;
  block key_{};
  uint32_t scrambled_ = 0;  // a mask, since gcc vectorises no long loop with a bool in it
};

// Goes along an axis from point `first`, in steps of `stride`. Each call gives what the axis gives
// at point(), and then moves on. After the last point, the numbers wrap round modulo 2^32.
//
// A step changes the digits by those of the bits that it flips in the point's number. Any stride is
// right, but a power of two is quick: 15 steps in 16 then carry over at most three bits, and
// their four changes are kept at hand.
class sobol_cursor {
 public:
  GPURAND_INLINE sobol_cursor(const sobol_axis& axis, uint32_t first, uint32_t stride = 1)
      : axis_(axis), point_(first), stride_(stride), digits_(as_kept(axis.digits(first))) {
    GPURAND_UNROLL_ON_GPU
    for (unsigned k = 0; k < usual_carries; ++k) {
      usual_changes_[k] = change_for(((2u << k) - 1) * stride);
    }
  }

  GPURAND_INLINE uint32_t point() const { return point_; }

  template <class T = float>
  GPURAND_INLINE T next_uniform() {
    return axis_.uniform_of<T>(next_word());
  }

  template <class T = float>
  GPURAND_INLINE T next_normal() {
    return detail::normal_quantile<detail::real<T>>(next_word());
  }

 private:
  static constexpr unsigned usual_carries = 4;

  // Plain digits are kept the right way round, since a GPU is slow to reverse bits.
  GPURAND_INLINE uint32_t as_kept(uint32_t digits) const {
    return axis_.scrambled_ != 0 ? digits : detail::reversed(digits);
  }

  // Visits only the set bits of the Gray code, of which a run of flipped bits has at most two.
  GPURAND_INLINE uint32_t change_for(uint32_t flipped) const {
    uint32_t change = 0;
    for (uint32_t left = flipped ^ flipped >> 1; left != 0; left &= left - 1) {
      change ^= axis_.direction(detail::trailing_zeros(left));
    }
    return as_kept(change);
  }

  // The carry stops at the first bit that is clear. In an unrolled loop that starts at a multiple
  // of a power of two, the compiler knows which bit that is.
  GPURAND_INLINE uint32_t next_change() const {
    if ((stride_ & (stride_ - 1)) == 0) {
      GPURAND_UNROLL_ON_GPU
      for (unsigned k = 0; k < usual_carries; ++k) {
        if ((point_ & stride_ << k) == 0) return usual_changes_[k];
      }
    }
    return change_for(point_ ^ (point_ + stride_));
  }

  GPURAND_INLINE uint32_t next_word() {
    const uint32_t word = axis_.scrambled_ != 0 ? axis_.word_from(digits_) : digits_;
    digits_ ^= next_change();
    point_ += stride_;
    return word;
  }

  sobol_axis axis_;
  uint32_t point_, stride_, digits_;
  uint32_t usual_changes_[usual_carries]{};
};

}  // namespace gpurand
