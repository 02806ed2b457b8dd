// How random words become values. These mappings are a stored format and never change.
//
// A distribution turns one Philox block into `per_block` values: d(block, lane) is value number
// `lane`, and the first of them needs the block's first `words` words. Constructors run in kernels
// and can't throw, so check() says whether the parameters are valid. The fills call it for you.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "detail/box_muller.hpp"
#include "error.hpp"
#include "philox.hpp"

namespace gpurand {
namespace detail {

template <class T, unsigned PerBlock, unsigned Words = 4 / PerBlock>
struct distribution {
  using value_type = T;
  static constexpr unsigned per_block = PerBlock, words = Words;
};

template <class T, unsigned Words>
struct real_distribution : distribution<T, 16 / sizeof(T), Words> {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "name the type, as in uniform<float>(0, 1)");
};

// The block's i-th word of the same width as T.
template <class T>
GPURAND_INLINE constexpr word_for<T> word_like(block b, unsigned i) {
  if constexpr (sizeof(T) == 4) {
    return b.word(i);
  } else {
    return b.word64(i);
  }
}

template <class T>
class normal_parameters : public real_distribution<T, sizeof(T) / 2> {
 public:
  GPURAND_INLINE constexpr explicit normal_parameters(T mean = 0, T stddev = 1)
      : mean_(mean), stddev_(stddev) {}

  GPURAND_INLINE errc check() const {
    return is_finite(mean_) && is_finite(stddev_) && stddev_ >= 0 ? errc::ok : errc::bad_normal;
  }

 protected:
  GPURAND_INLINE T combine(T length, word_for<T> angle_word, T projected) const {
    return fma(multiply(with_sign_of(angle_word, length), stddev_), projected, mean_);
  }

 private:
  T mean_, stddev_;
};

}  // namespace detail

struct bits32 : detail::distribution<std::uint32_t, 4> {
  GPURAND_INLINE constexpr errc check() const { return errc::ok; }
  GPURAND_INLINE constexpr value_type operator()(block b, unsigned lane) const {
    return b.word(lane);
  }
};

struct bits64 : detail::distribution<std::uint64_t, 2> {
  GPURAND_INLINE constexpr errc check() const { return errc::ok; }
  GPURAND_INLINE constexpr value_type operator()(block b, unsigned lane) const {
    return b.word64(lane);
  }
};

// In [low, high), from 24 random bits for a float and 53 for a double.
template <class T = float>
class uniform : public detail::real_distribution<T, sizeof(T) / 4> {
 public:
  GPURAND_INLINE explicit uniform(T low = 0, T high = 1)
      : low_(low), width_(detail::fma(low, T{-1}, high)), largest_(detail::next_below(high)) {}

  GPURAND_INLINE errc check() const {
    return detail::is_finite(width_) && width_ > 0 ? errc::ok : errc::bad_interval;
  }

  GPURAND_INLINE T operator()(block b, unsigned lane) const {
    const T u = detail::fraction<T>(detail::word_like<T>(b, lane));
    return detail::minimum(detail::fma(u, width_, low_), largest_);  // rounding can reach `high`
  }

 private:
  T low_, width_, largest_;
};

// The same bits on every CPU and GPU. Lanes 2k and 2k + 1 are one Box-Muller pair.
template <class T = float>
struct normal : detail::normal_parameters<T> {
  GPURAND_INLINE constexpr explicit normal(T mean = 0, T stddev = 1)
      : detail::normal_parameters<T>(mean, stddev) {}

  GPURAND_INLINE T operator()(block b, unsigned lane) const {
    const auto angle_word = detail::word_like<T>(b, lane | 1);
    return this->combine(detail::radius<T>(detail::word_like<T>(b, lane & ~1u)), angle_word,
                         detail::projection<T>(angle_word, lane & 1));
  }
};

// Close to normal<float> and cheaper on a GPU, where its last digits depend on the card.
struct fast_normal : detail::normal_parameters<float> {
  using normal_parameters::normal_parameters;

  GPURAND_INLINE float operator()(block b, unsigned lane) const {
    const std::uint32_t angle_word = b.word(lane | 1);
    return combine(detail::fast_radius(b.word(lane & ~1u)), angle_word,
                   detail::fast_projection(angle_word, lane & 1));
  }
};

// 1 with probability p, rounded to a multiple of 2^-32, and otherwise 0.
class bernoulli : public detail::distribution<std::uint8_t, 4> {
 public:
  GPURAND_INLINE explicit bernoulli(double p)
      : threshold_(p >= 0 && p <= 1 ? static_cast<std::int64_t>(::round(p * 0x1p32)) : -1) {}

  GPURAND_INLINE errc check() const { return threshold_ >= 0 ? errc::ok : errc::bad_probability; }

  GPURAND_INLINE value_type operator()(block b, unsigned lane) const {
    return b.word(lane) < threshold_;  // in 64 bits, so that p = 1 is always true
  }

 private:
  std::int64_t threshold_;
};

// An integer from 0 to bound - 1: the high part of bound times a 64-bit word. The bias is under
// 2^-32, and with no rejection loop every value has a fixed place in the stream.
class below : public detail::distribution<std::uint32_t, 2> {
 public:
  GPURAND_INLINE constexpr explicit below(std::uint64_t bound)
      : bound_(bound > UINT32_MAX ? 0 : detail::low(bound)) {}

  GPURAND_INLINE constexpr errc check() const { return bound_ > 0 ? errc::ok : errc::bad_bound; }

  GPURAND_INLINE constexpr value_type operator()(block b, unsigned lane) const {
    const std::uint64_t bound = bound_;
    return detail::high(bound * b.word(2 * lane + 1) + detail::high(bound * b.word(2 * lane)));
  }

 private:
  std::uint32_t bound_;
};

// Element at.index of a stream: what a bulk fill writes there.
template <class Distribution>
GPURAND_INLINE constexpr auto value_at(position at, const Distribution& distribution) {
  constexpr unsigned per_block = Distribution::per_block;
  return distribution(block_at(at.seed, at.stream, at.index / per_block), at.index % per_block);
}

}  // namespace gpurand
