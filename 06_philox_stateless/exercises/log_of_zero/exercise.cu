// Once in a long while, a normal value is infinite. README.md has the task.
#include <cmath>
#include <cstdint>

#include "threads.cuh"

// Two independent normal values from two random words.
__host__ __device__ float2 box_muller(std::uint32_t radius_word, std::uint32_t angle_word) {
  constexpr float two_pi = 6.2831853f;
  // A float holds 24 bits. 0x1p-24f is 2 to the power -24.
  const float u = static_cast<float>(radius_word >> 8) * 0x1p-24f;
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
