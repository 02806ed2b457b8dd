// 1 with probability p, rounded to a multiple of 2^-32, and otherwise 0.
#pragma once

#include "../detail/distribution.hpp"

namespace gpurand {

// check() refuses a p outside [0, 1]. A kernel whose rounding has taken p above 1 still gets 1
// every time, and one with p below 0 or NaN gets 0.
class bernoulli : public detail::distribution<uint8_t, 4> {
 public:
  using parameters = detail::types<double>;

  GPURAND_INLINE explicit bernoulli(double p)
      : threshold_(detail::is_less(1.0, p)          ? all_words + 1
                   : detail::is_finite_from_zero(p) ? static_cast<int64_t>(::round(p * 0x1p32))
                                                    : -1) {}

  [[nodiscard]] GPURAND_INLINE errc check() const {
    return threshold_ >= 0 && threshold_ <= all_words ? errc::ok : errc::bad_probability;
  }

  GPURAND_INLINE value_type operator()(block b, unsigned slot) const {
    return b.word(slot) < threshold_;  // in 64 bits, so that p = 1 is always true
  }

 private:
  static constexpr int64_t all_words = int64_t{1} << 32;
  int64_t threshold_;
};

// The same values as floats, also for a bad p. It is never NaN.
class float_bernoulli : public detail::distribution<float, 4> {
 public:
  using parameters = bernoulli::parameters;

  GPURAND_INLINE explicit float_bernoulli(double p) : flag_(p) {}

  [[nodiscard]] GPURAND_INLINE errc check() const { return flag_.check(); }

  GPURAND_INLINE float operator()(block b, unsigned slot) const {
    return flag_(b, slot) != 0 ? 1.0f : 0.0f;
  }

 private:
  bernoulli flag_;
};

}  // namespace gpurand
