// A uniform in [0, 1) is 0 once in 2^24 draws, and the logarithm of 0 is infinite. No sample of a
// few thousand shows that, so a mapping from words to values is tested at the words on its edges.
#include <cmath>
#include <cstdint>

#include "threads.cuh"

// Two independent normal values from two random words.
__host__ __device__ float2 box_muller(std::uint32_t radius_word, std::uint32_t angle_word) {
  constexpr float two_pi = 6.2831853f;
  // The middle of the word's own slice of (0, 1), so never 0. The largest words round up to 1,
  // which is harmless: a radius of 0. Small floats are finely spaced, so all 32 bits count where
  // the tail is made, and the radius reaches 6.76. From 24 bits it would stop at 5.77.
  const float u = static_cast<float>(radius_word) * 0x1p-32f + 0x1p-33f;
  const float radius = sqrtf(-2 * logf(u));
  const float angle = two_pi * static_cast<float>(angle_word >> 8) * 0x1p-24f;
  return {radius * cosf(angle), radius * sinf(angle)};
}

// The checker's way in. Leave the rest as it is.
__host__ __device__ void make_pair(std::size_t k, const std::uint32_t* words, float* out) {
  const float2 pair = box_muller(words[2 * k], words[2 * k + 1]);
  out[2 * k] = pair.x;
  out[2 * k + 1] = pair.y;
}

void make_normals(const std::uint32_t* words, float* out, std::size_t pairs) {
  course::run_threads<make_pair>(pairs, words, out);
}
