// Uniform in [low, high), from 24 random bits for a float and 53 for a double.
#pragma once

#include "../detail/distribution.hpp"

namespace gpurand {

// check() refuses an interval without low < high. A kernel that has computed one still gets a
// value between the two ends.
template <class T = float>
class uniform : public detail::real_distribution<T, sizeof(T) / 4> {
 public:
  using parameters = detail::types<T, T>;

  GPURAND_INLINE explicit uniform(T low = 0, T high = 1)
      : low_(low),
        high_(high),
        width_(detail::fma(low, T{-1}, high)),
        largest_(detail::is_positive(width_) ? detail::next_below(high) : low),
        standard_(detail::bits_of(low) == 0 && detail::bits_of(high) == detail::bits_of(T{1})) {}

  [[nodiscard]] GPURAND_INLINE errc check() const {
    return detail::is_finite(width_) && detail::is_positive(width_) ? errc::ok : errc::bad_interval;
  }

  // A bound that suits any other one suits its own neighbour.
  GPURAND_INLINE static errc check_known(detail::if_known<T> low, detail::if_known<T> high) {
    const T top = high.value_or(-detail::next_below(-low.value_or(0)));
    return uniform(low.value_or(detail::next_below(top)), top).check();
  }

  GPURAND_INLINE void remake() { *this = uniform(low_, high_); }

  GPURAND_INLINE bool is_point() const { return detail::bits_of(width_) << 1 == 0; }

  // The bounds are 0 and 1, so that the value is just the word's fraction.
  GPURAND_INLINE bool is_standard() const { return standard_; }

  GPURAND_INLINE T operator()(block b, unsigned slot) const {
    const T u = detail::fraction<T>(detail::word_like<T>(b, slot));
    return detail::minimum(detail::fma(u, width_, low_), largest_);  // rounding can reach `high`
  }

 private:
  T low_, high_, width_, largest_;
  bool standard_;
};

}  // namespace gpurand
