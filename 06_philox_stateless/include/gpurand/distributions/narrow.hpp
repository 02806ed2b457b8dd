// Distributions of float16 and bfloat16. Each value is the float at the same position, rounded, and
// kept within the distribution's bounds. The parameters are floats.
#pragma once

#include "exponential.hpp"
#include "normal.hpp"
#include "truncated_normal.hpp"
#include "uniform.hpp"

namespace gpurand {
namespace detail {

// The bounds are first rounded to T. The value is then rounded down, since to the nearest it could
// reach `high`. So each value of T is as likely as the gap above it is wide.
template <class T>
class narrow_uniform : public distribution<T, 4> {
 public:
  using parameters = types<float, float>;

  GPURAND_INLINE explicit narrow_uniform(float low = 0, float high = 1)
      : low_(low), high_(high), wide_(widen(narrow<T>(low)), widen(narrow<T>(high))) {
    if (!has_values(wide_)) wide_ = uniform<float>(not_a_number<float>(), not_a_number<float>());
  }

  [[nodiscard]] GPURAND_INLINE errc check() const { return wide_.check(); }

  // The other bound is as far away as T goes, unless the width could then overflow.
  GPURAND_INLINE static errc check_known(if_known<float> low, if_known<float> high) {
    constexpr float largest = largest_narrow<T>;
    const float top = high.value_or(is_positive(low.value_or(0)) ? largest : 1);
    return narrow_uniform(low.value_or(is_positive(top) ? -1 : -largest), top).check();
  }

  GPURAND_INLINE void remake() { *this = narrow_uniform(low_, high_); }

  GPURAND_INLINE bool is_point() const { return wide_.is_point(); }

  GPURAND_INLINE T operator()(block b, unsigned slot) const {
    return narrow_down<T>(wide_(b, slot));
  }

 private:
  float low_, high_;
  uniform<float> wide_;
};

template <class T>
class narrow_normal : public distribution<T, 4, 2> {
 public:
  using parameters = types<float, float>;

  GPURAND_INLINE explicit narrow_normal(float mean = 0, float stddev = 1)
      : wide_(normal_or_nan(mean, stddev)) {}

  [[nodiscard]] GPURAND_INLINE errc check() const { return wide_.check(); }

  GPURAND_INLINE static errc check_known(if_known<float> mean, if_known<float> stddev) {
    return normal<float>::check_known(mean, stddev);
  }

  GPURAND_INLINE T operator()(block b, unsigned slot) const { return narrow<T>(wide_(b, slot)); }

 private:
  normal<float> wide_;
};

// People divide by an exponential and take its logarithm. So it is 0 or infinite only where the
// float is, and never from the rounding.
template <class T>
class narrow_exponential : public distribution<T, 4> {
 public:
  using parameters = types<float>;

  GPURAND_INLINE explicit narrow_exponential(float scale = 1) : wide_(scale) {}

  [[nodiscard]] GPURAND_INLINE errc check() const { return wide_.check(); }

  GPURAND_INLINE T operator()(block b, unsigned slot) const {
    // By the bits, which grow with a positive number, and which no compiler flushes to zero.
    const uint32_t least = bits_of(widen(static_cast<T>(1))), most = bits_of(largest_narrow<T>);
    const uint32_t bits = bits_of(wide_(b, slot));
    const uint32_t raised = bits < least ? least : bits, kept = raised < most ? raised : most;
    return narrow<T>(bit_cast<float>(bits != 0 && bits < float_infinity ? kept : bits));
  }

 private:
  exponential<float> wide_;
};

// The nearest T may lie beyond a bound. The value is then the last finite T before that bound.
template <class T>
class narrow_truncated_normal : public sampler<T> {
 public:
  using parameters = types<float, float, float, float>;

  GPURAND_INLINE narrow_truncated_normal(float mean, float stddev, float low, float high)
      : wide_(mean, stddev, low, high), low_(low), high_(high) {
    round_bounds_inward();
  }

  [[nodiscard]] GPURAND_INLINE errc check() const {
    const bool holds_none = is_less(least_, low_) || is_less(high_, least_);
    return holds_none ? errc::bad_truncated_normal : wide_.check();
  }

  GPURAND_INLINE static errc check_known(if_known<float> mean, if_known<float> stddev,
                                         if_known<float> low, if_known<float> high) {
    const float infinity = bit_cast<float>(float_infinity);
    return narrow_truncated_normal(mean.value_or(0), stddev.value_or(1), low.value_or(-infinity),
                                   high.value_or(infinity))
        .check();
  }

  GPURAND_INLINE void remake() {
    wide_.remake();
    round_bounds_inward();
  }

  GPURAND_INLINE bool starts_with_normal() const { return wide_.starts_with_normal(); }

  template <class Engine>
  GPURAND_INLINE T sample(Engine& random) const {
    return narrow<T>(clamped(wide_.sample(random), least_, most_));
  }

 private:
  GPURAND_INLINE void round_bounds_inward() {
    least_ = negated(rounded_down(negated(low_)));
    most_ = rounded_down(high_);
  }

  // To a finite T. A number below them all gives the lowest.
  GPURAND_INLINE static float rounded_down(float x) {
    return widen(narrow_down<T>(clamped(x, -largest_narrow<T>, largest_narrow<T>)));
  }

  // By the bits, since fast maths would flush a subnormal, or lose the sign of 0.
  GPURAND_INLINE static float negated(float x) {
    return bit_cast<float>(bits_of(x) ^ sign_mask<float>);
  }

  truncated_normal<float> wide_;
  float low_, high_;
  float least_ = 0, most_ = 0;  // values of T
};

}  // namespace detail

// An inherited constructor may not be inlined, and gcc's offload compiler then refuses it.
template <>
class uniform<float16> : public detail::narrow_uniform<float16> {
 public:
  GPURAND_INLINE explicit uniform(float low = 0, float high = 1) : narrow_uniform(low, high) {}
};
template <>
class uniform<bfloat16> : public detail::narrow_uniform<bfloat16> {
 public:
  GPURAND_INLINE explicit uniform(float low = 0, float high = 1) : narrow_uniform(low, high) {}
};
template <>
struct normal<float16> : detail::narrow_normal<float16> {
  GPURAND_INLINE explicit normal(float mean = 0, float stddev = 1) : narrow_normal(mean, stddev) {}
};
template <>
struct normal<bfloat16> : detail::narrow_normal<bfloat16> {
  GPURAND_INLINE explicit normal(float mean = 0, float stddev = 1) : narrow_normal(mean, stddev) {}
};
template <>
class exponential<float16> : public detail::narrow_exponential<float16> {
 public:
  GPURAND_INLINE explicit exponential(float scale = 1) : narrow_exponential(scale) {}
};
template <>
class exponential<bfloat16> : public detail::narrow_exponential<bfloat16> {
 public:
  GPURAND_INLINE explicit exponential(float scale = 1) : narrow_exponential(scale) {}
};
template <>
class truncated_normal<float16> : public detail::narrow_truncated_normal<float16> {
 public:
  GPURAND_INLINE truncated_normal(float mean, float stddev, float low, float high)
      : narrow_truncated_normal(mean, stddev, low, high) {}
};
template <>
class truncated_normal<bfloat16> : public detail::narrow_truncated_normal<bfloat16> {
 public:
  GPURAND_INLINE truncated_normal(float mean, float stddev, float low, float high)
      : narrow_truncated_normal(mean, stddev, low, high) {}
};

}  // namespace gpurand
