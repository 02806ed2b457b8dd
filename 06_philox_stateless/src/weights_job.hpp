// What the back ends are asked to do for choices by weight, and the arithmetic that they share.
//
// A sum of floats depends on its order, and no two back ends have the same order. So a pick turns
// each weight into an integer, its *share*, and sums those.
#pragma once

#include "gpurand/detail/log_exp.hpp"
#include "gpurand/weights.hpp"

namespace gpurand::detail {

inline constexpr std::size_t max_items = std::size_t{1} << 31;
inline constexpr int64_t no_item = -1;

// How many bits it takes to number this many things, from 0.
inline int bits_to_number(std::size_t count) {
  return count > 1 ? 64 - __builtin_clzll(count - 1) : 0;
}

// mantissa * 2^exponent, with the mantissa in [1, 2).
struct float_parts {
  double mantissa;
  int exponent;
};

template <class W>
inline constexpr int exponent_bias = sizeof(W) == 4 ? 127 : 1023;

// For a finite x above 0.
template <class W>
GPURAND_INLINE float_parts parts_of(W x) {
  const bool is_subnormal = bits_of(x) <= mantissa_mask<W>;
  const word_for<W> bits = bits_of(multiply(x, is_subnormal ? W{0x1p64} : W{1}));
  return {one_point<double>(uint64_t{bits} << (mantissa_bits<double> - mantissa_bits<W>)),
          static_cast<int>(bits >> mantissa_bits<W>) - exponent_bias<W> - (is_subnormal ? 64 : 0)};
}

// Orders good weights by size, and puts every bad one above them. So one pass for the highest rank
// finds a row's largest weight, and checks the row too.
template <class W>
GPURAND_INLINE word_for<W> rank_of(W weight) {
  // -0 becomes 0 by a mask. A choice would keep gcc from vectorising that pass.
  return bits_of(weight) & -word_for<W>{bits_of(weight) != sign_mask<W>};
}

template <class W>
GPURAND_INLINE bool is_good_row(word_for<W> top_rank) {
  return top_rank != 0 && top_rank < exponent_mask<W>;
}

// Gives a weight's share. The largest lies just below 2^(63 - item_bits), so no sum reaches 2^63.
// The scale may lie past W's range, and so comes as two factors. Both are powers of two, and a
// product is exact unless it is far below 1.
template <class W>
class share_scale {
 public:
  GPURAND_INLINE share_scale(W largest, int item_bits) {
    const int exponent = 62 - item_bits - parts_of(largest).exponent;
    first_ = power_of_two<W>(exponent / 2);
    second_ = power_of_two<W>(exponent - exponent / 2);
  }

  GPURAND_INLINE uint64_t operator()(W weight) const {
    return static_cast<int64_t>(multiply(multiply(weight, first_), second_));
  }

 private:
  W first_, second_;
};

// Lay a row's shares end to end. A uniform then names a *point* below their total, and picks the
// item that covers it. A bad uniform gives the total itself, which no item covers.
GPURAND_INLINE uint64_t point_of(double uniform, uint64_t total) {
  if (rank_of(uniform) >= bits_of(1.0)) return total;
  return times_high(static_cast<uint64_t>(multiply(uniform, 0x1p64)), total);
}

// The first of these rising sums that lies above the point. The last one must.
GPURAND_INLINE uint32_t first_above(const uint64_t* sums, uint32_t count, uint64_t point) {
  uint32_t first = 0;
  for (; count > 1; count -= count / 2) {
    first += sums[first + count / 2 - 1] <= point ? count / 2 : 0;
  }
  return first;
}

// The item that covers a point, counted from `weights`.
template <class W, class Scale>
GPURAND_INLINE uint32_t walk_to(uint64_t point, const W* weights, Scale share) {
  uint32_t item = 0;
  for (uint64_t sum = share(weights[0]); sum <= point;) sum += share(weights[++item]);
  return item;
}

template <class W>
struct pick_job {
  const W* weights;
  std::size_t rows;
  uint32_t items;
  int item_bits;
  const double* uniforms;
  int64_t* out;
  std::size_t draws;

  // Up to here, a search would not repay the sums that it needs.
  bool has_small_rows() const { return items <= 64 && draws <= 16; }

  // All of a row's draws, by one thread.
  GPURAND_INLINE void pick_in_small_row(std::size_t row) const {
    const W* own = weights + row * items;
    word_for<W> top_rank = 0;
    for (uint32_t i = 0; i < items; ++i) {
      if (rank_of(own[i]) > top_rank) top_rank = rank_of(own[i]);
    }
    const bool is_good = is_good_row<W>(top_rank);
    const share_scale<W> share(is_good ? bit_cast<W>(top_rank) : W{1}, item_bits);
    uint64_t total = 0;
    for (uint32_t i = 0; is_good && i < items; ++i) total += share(own[i]);
    for (std::size_t i = row * draws; i < (row + 1) * draws; ++i) {
      const uint64_t point = point_of(uniforms[i], total);
      out[i] = point < total ? walk_to(point, own, share) : no_item;
    }
  }
};

// The race is that of Efraimidis and Spirakis, "Weighted random sampling with a reservoir" (2006).
// A key is laid out like a double, but has 13 bits of exponent, which hold that of any quotient.
template <class W>
struct race_job {
  const W* weights;
  const double* exponentials;
  int64_t* keys;
  std::size_t n;

  GPURAND_INLINE int64_t key_at(std::size_t i) const {
    constexpr int fraction_bits = 50, key_bias = 4096;
    const W weight = weights[i];
    const double exponential = exponentials[i];
    if (rank_of(weight) == 0) return INT64_MAX;
    if (!is_finite_from_zero(weight) || !is_finite_from_zero(exponential)) return INT64_MIN;
    if (rank_of(exponential) == 0) return 0;
    const float_parts above = parts_of(exponential), below = parts_of(weight);
    const uint64_t exponent = above.exponent - below.exponent + key_bias - exponent_bias<double>;
    const uint64_t time =
        (exponent << fraction_bits) + (bits_of(quotient(above.mantissa, below.mantissa)) >>
                                       (mantissa_bits<double> - fraction_bits));
    return static_cast<int64_t>(time);
  }
};

// In cpu/ and gpu/. Their arguments have passed the checks of weights.cpp.
template <class W>
void run_on_cpu(const pick_job<W>& work);
template <class W>
void run_on_gpu(const pick_job<W>& work, target on);
template <class W>
void run_on_cpu(const race_job<W>& work);
template <class W>
void run_on_gpu(const race_job<W>& work, target on);

}  // namespace gpurand::detail
