// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
// (SC11). It scrambles a 128-bit counter under a 64-bit key, so any block of random words can be
// had without computing the ones before it. It is not for cryptography.
//
// Start reading the library here. Then read distributions/uniform.hpp, which turns words into
// values, and value_at in distributions.hpp, which joins the two.
#pragma once

#include "detail/portability.hpp"

namespace gpurand {

// Names one value, or the first of a fill. Nothing else decides what that value is.
struct position {
  uint64_t seed = 0, stream = 0, index = 0;
};

struct key {
  uint32_t low, high;
};

// A counter, or the four random words made from it.
struct block {
  uint32_t x, y, z, w;

  // Selects instead of indexing, which would move the block from registers to memory.
  GPURAND_INLINE constexpr uint32_t word(unsigned i) const {
    return i == 0 ? x : i == 1 ? y : i == 2 ? z : w;
  }
  GPURAND_INLINE constexpr uint64_t word64(unsigned i) const {
    return uint64_t{word(2 * i + 1)} << 32 | word(2 * i);
  }
};

namespace detail {

// The paper's constants. The key grows by the golden ratio and by sqrt(3) - 1, in fixed point.
inline constexpr uint64_t multiplier_x = 0xD2511F53, multiplier_z = 0xCD9E8D57;
inline constexpr uint32_t key_step_low = 0x9E3779B9, key_step_high = 0xBB67AE85;
inline constexpr int rounds = 10;

GPURAND_INLINE constexpr block philox_round(block b, key k) {
  const product from_x = product_of(multiplier_x, b.x), from_z = product_of(multiplier_z, b.z);
  return {from_z.high ^ b.y ^ k.low, from_z.low, from_x.high ^ b.w ^ k.high, from_x.low};
}

GPURAND_INLINE constexpr key round_key(key k, uint32_t round) {
  return {k.low + round * key_step_low, k.high + round * key_step_high};
}

GPURAND_INLINE constexpr key key_of(uint64_t seed) { return {low(seed), high(seed)}; }

}  // namespace detail

// Random123 has a macro of this name. It leaves alone the parentheses here, and a call with <>.
template <int Rounds = detail::rounds>
GPURAND_INLINE constexpr block(philox4x32)(block counter, key k) {
  if constexpr (Rounds == 0) {
    return counter;
  } else {  // recursion, because every compiler unrolls it
    return detail::philox_round(philox4x32<Rounds - 1>(counter, k),
                                detail::round_key(k, Rounds - 1));
  }
}

// Words 4 * number to 4 * number + 3 of a stream.
GPURAND_INLINE constexpr block block_at(uint64_t seed, uint64_t stream, uint64_t number) {
  using detail::high, detail::low;
  return philox4x32<>({low(number), high(number), low(stream), high(stream)}, detail::key_of(seed));
}

}  // namespace gpurand
