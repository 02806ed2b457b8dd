// The normal distribution, by Box and Muller, "A note on the generation of random normal deviates"
// (1958). Slots 2k and 2k + 1 are one pair. The bits are the same on every CPU and GPU.
#pragma once

#include "../detail/box_muller.hpp"
#include "../detail/distribution.hpp"

namespace gpurand {
namespace detail {

template <class T>
class normal_parameters : public real_distribution<T, sizeof(T) / 2> {
 public:
  GPURAND_INLINE constexpr explicit normal_parameters(T mean = 0, T stddev = 1)
      : mean_(mean), stddev_(stddev) {}

  [[nodiscard]] GPURAND_INLINE errc check() const {
    return is_finite(mean_) && is_finite_from_zero(stddev_) ? errc::ok : errc::bad_normal;
  }

  GPURAND_INLINE static errc check_known(if_known<T> mean, if_known<T> stddev) {
    return normal_parameters(mean.value_or(0), stddev.value_or(1)).check();
  }

  GPURAND_INLINE bool is_standard() const {
    return bits_of(mean_) == 0 && bits_of(stddev_) == bits_of(T{1});
  }

  // From a normal of mean 0 and standard deviation 1.
  GPURAND_INLINE T scaled(T standard) const { return fma(standard, stddev_, mean_); }

 protected:
  GPURAND_INLINE T combine(T length, word_for<T> angle_word, T projected) const {
    return fma(multiply(with_sign_of(angle_word, length), stddev_), projected, mean_);
  }

 private:
  T mean_, stddev_;
};

}  // namespace detail

template <class T = float>
struct normal : detail::normal_parameters<T> {
  using parameters = detail::types<T, T>;

  GPURAND_INLINE constexpr explicit normal(T mean = 0, T stddev = 1)
      : detail::normal_parameters<T>(mean, stddev) {}

  GPURAND_INLINE T operator()(block b, unsigned slot) const {
    const auto angle_word = detail::word_like<T>(b, slot | 1);
    return this->combine(detail::radius<T>(detail::word_like<T>(b, slot & ~1u)), angle_word,
                         detail::projection<T>(angle_word, slot & 1));
  }
};

namespace detail {

// For the distributions built on a normal. With bad parameters, its every value is NaN.
template <class T>
GPURAND_INLINE normal<T> normal_or_nan(T mean, T stddev) {
  const bool valid = normal<T>(mean, stddev).check() == errc::ok;
  return normal<T>(valid ? mean : not_a_number<T>(), stddev);
}

}  // namespace detail
}  // namespace gpurand
