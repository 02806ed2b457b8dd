// A mean of 0 and a deviation of 1 are the usual parameters. Floats of that kind have their own
// tiles, which spare a multiplication for each pair. The bits stay the same.
#pragma once

#include "gpurand/detail/log_exp.hpp"
#include "gpurand/distributions/normal.hpp"

namespace gpurand::detail {

struct standard_normal : real_distribution<float, normal<float>::words> {
  GPURAND_INLINE float operator()(block b, unsigned slot) const {
    const uint32_t angle_word = b.word(slot | 1);
    return rounded_product(with_sign_of(angle_word, radius<float>(b.word(slot & ~1u))),
                           projection<float>(angle_word, slot & 1));
  }
};

struct standard_log_normal : real_distribution<float, normal<float>::words> {
  GPURAND_INLINE float operator()(block b, unsigned slot) const {
    return exp_of_ordinary(standard_normal{}(b, slot));
  }
};

}  // namespace gpurand::detail
