// A value whose logarithm is normal, with this mean and deviation: math::exp of the normal at the
// same position. See Aitchison and Brown, "The Lognormal Distribution" (1957).
#pragma once

#include "../math.hpp"
#include "normal.hpp"

namespace gpurand {

template <class T = float>
class log_normal : public detail::real_distribution<T, normal<T>::words> {
 public:
  using parameters = detail::types<T, T>;

  GPURAND_INLINE explicit log_normal(T mean = 0, T stddev = 1)
      : logarithm_(detail::normal_or_nan(mean, stddev)) {}

  [[nodiscard]] GPURAND_INLINE errc check() const { return logarithm_.check(); }

  GPURAND_INLINE static errc check_known(detail::if_known<T> mean, detail::if_known<T> stddev) {
    return normal<T>::check_known(mean, stddev);
  }

  GPURAND_INLINE const normal<T>& logarithm() const { return logarithm_; }

  GPURAND_INLINE T operator()(block b, unsigned slot) const {
    return math::exp(logarithm_(b, slot));
  }

 private:
  normal<T> logarithm_;
};

}  // namespace gpurand
