// The pieces of a float normal that one word decides.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gpurand/detail/box_muller.hpp"

struct Pieces {
  float radius, cosine, sine;
};

template <bool Fast>
GPURAND_INLINE Pieces pieces_of(std::uint32_t word) {
  using namespace gpurand::detail;
  const auto along = [&](bool second) {
    return with_sign_of(word,
                        Fast ? fast_projection(word, second) : projection<float>(word, second));
  };
  return {Fast ? fast_radius(word) : radius<float>(word), along(false), along(true)};
}

// For the n words from `first`, n a multiple of 256, into memory that the GPU can write.
void pieces_on_gpu(bool fast, std::uint32_t first, Pieces* out, std::uint32_t n);
