// Close to normal<float> and cheaper on a GPU, where its last digits depend on the card.
#pragma once

#include "normal.hpp"

namespace gpurand {

struct fast_normal : detail::normal_parameters<float> {
  GPURAND_INLINE constexpr explicit fast_normal(float mean = 0, float stddev = 1)
      : normal_parameters(mean, stddev) {}

  GPURAND_INLINE float operator()(block b, unsigned slot) const {
    const uint32_t angle_word = b.word(slot | 1);
    return combine(detail::fast_radius(b.word(slot & ~1u)), angle_word,
                   detail::fast_projection(angle_word, slot & 1));
  }
};

}  // namespace gpurand
