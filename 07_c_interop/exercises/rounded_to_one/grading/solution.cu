// Rounding to the nearest value moves half of all numbers up, and some of those across a boundary
// that matters. Give a type only as many random bits as it can hold exactly.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>

// At least 0 and below 1. A float holds 24 bits, and 0x1p-24f is 2 to the power -24.
float uniform_float(std::uint32_t word) { return static_cast<float>(word >> 8) * 0x1p-24f; }

// Every multiple of 2^-11 below 1 is a half, so the conversion changes nothing.
__half uniform_half(std::uint32_t word) {
  return __float2half(static_cast<float>(word >> 21) * 0x1p-11f);
}

__nv_bfloat16 uniform_bfloat16(std::uint32_t word) {
  return __float2bfloat16(static_cast<float>(word >> 24) * 0x1p-8f);
}

// True with probability p, which is from 0 to 1. The type of the elements plays no part, so a
// network has the same masks in 16 bits as in 32.
bool dropped(std::uint32_t word, float p) { return uniform_float(word) < p; }

// The checker's way in. Leave it as it is.
float as_float(std::uint32_t word, bool is_half) {
  return is_half ? __half2float(uniform_half(word)) : __bfloat162float(uniform_bfloat16(word));
}
