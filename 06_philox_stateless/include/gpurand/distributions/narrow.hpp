// Uniforms and normals as float16 and bfloat16. Each is the float at the same position, rounded.
// Their parameters are floats.
#pragma once

#include "normal.hpp"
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
    constexpr float largest = is_same<T, float16> ? 0x1.ffcp15f : 0x1.fep127f;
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

}  // namespace gpurand
