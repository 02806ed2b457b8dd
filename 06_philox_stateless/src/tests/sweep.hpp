// gpurand_sweep puts every 32-bit word through the float normal, and every float through math.hpp.
#pragma once

#include <cstdint>

#include "gpurand/detail/box_muller.hpp"
#include "math_cases.hpp"

// The GPU computes a chunk of words at a time, and each CPU thread judges a batch of them.
inline constexpr std::uint32_t chunk = 1u << 23, batch = 1u << 12;

// The pieces of a float normal that one word decides.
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

// sweep.cu: for the chunk of words from `first`, into device memory.
void pieces_on_gpu(bool fast, std::uint32_t first, Pieces* out);
void math_on_gpu(std::uint32_t first, MathValues<float>* out);

// sweep_normal.cpp and sweep_math.cpp: each prints what it finds, and says whether all is well.
bool sweep_normal(bool on_gpu);
bool sweep_math(bool on_gpu);
