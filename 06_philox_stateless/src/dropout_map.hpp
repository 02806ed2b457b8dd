// Dropout as a map for the back ends: a Bernoulli draw decides, and the input is scaled.
#pragma once

#include "gpurand/detail/float16.hpp"
#include "gpurand/distributions/bernoulli.hpp"

namespace gpurand::detail {

// T is float, float16 or bfloat16. The product is always taken in float.
template <class T>
class dropout_map {
 public:
  using value_type = T;
  static constexpr unsigned per_block = bernoulli::per_block;
  static constexpr const char* limits = bernoulli::limits;

  explicit dropout_map(float p) : dropped_(p), scale_(p < 1 ? 1 / (1 - p) : 0) {}

  [[nodiscard]] errc check() const { return dropped_.check(); }

  GPURAND_INLINE uint32_t operator()(block b, unsigned slot) const { return b.word(slot); }

  GPURAND_INLINE T apply(uint32_t word, T x) const {
    const float wide = widen(x);
    // A NaN passes untouched, because a CPU and a GPU would multiply it into different NaNs.
    const T kept = wide != wide ? x : narrow<T>(multiply(wide, scale_));
    return dropped_({word, 0, 0, 0}, 0) ? T{} : kept;  // a choice, since 0 times infinity is NaN
  }

 private:
  bernoulli dropped_;
  float scale_;
};

}  // namespace gpurand::detail
