// Integers from low to high, of 32 or 64 bits and signed or not. A random word twice as wide is a
// fraction of 1, and picks that fraction of the range. This is the product of Lemire, "Fast random
// integer generation in an interval" (2019), with the wider word in place of his rejection loop.
// One value is likelier than another by at most one part in 2^32, or in 2^64.
#pragma once

#include "../detail/distribution.hpp"

namespace gpurand {

// `high` itself is left out, unless with_high is set. An empty range gives `low` in a kernel.
template <class T = int32_t>
class integers : public detail::distribution<T, 8 / sizeof(T)> {
  static_assert((sizeof(T) == 4 || sizeof(T) == 8) && !detail::is_float<T>,
                "name an integer type of 32 or 64 bits, as in integers<int>(1, 7)");
  using word = detail::word_for<T>;

 public:
  using parameters = detail::types<T, T, bool>;

  GPURAND_INLINE constexpr integers(T low, T high, bool with_high = false)
      : valid_(with_high ? low <= high : low < high),
        low_(static_cast<word>(low)),
        range_(valid_ ? static_cast<word>(high) - low_ + with_high : 1) {}

  [[nodiscard]] GPURAND_INLINE constexpr errc check() const {
    return valid_ ? errc::ok : errc::bad_interval;
  }

  GPURAND_INLINE static errc check_known(detail::if_known<T> low, detail::if_known<T> high,
                                         detail::if_known<bool> with_high) {
    constexpr T lowest = static_cast<T>(static_cast<T>(-1) > 0 ? 0 : detail::sign_mask<T>);
    return integers(low.value_or(lowest), high.value_or(~lowest), with_high.value_or(true)).check();
  }

  GPURAND_INLINE T operator()(block b, unsigned slot) const {
    using detail::times_high, detail::word_like;
    const word lower = word_like<T>(b, 2 * slot), upper = word_like<T>(b, 2 * slot + 1);
    // The top third of (upper, lower) times the range, with the carry from the middle third.
    const word middle = upper * range_, carry = middle + times_high(lower, range_) < middle;
    return static_cast<T>(low_ + (range_ == 0 ? upper : times_high(upper, range_) + carry));
  }

  // For a fill that multiplies many blocks at once.
  GPURAND_INLINE constexpr word lowest() const { return low_; }
  GPURAND_INLINE constexpr word range() const { return range_; }

 private:
  bool valid_;
  word low_, range_;  // the range of all the type's values wraps round to 0
};

}  // namespace gpurand
