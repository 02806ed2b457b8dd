// A quick generator that can jump, for the stand-in's curandState. Its words come in runs of 256.
// Each run starts sfc32, the quick engine's generator, from a Philox block of its own. So any word
// is one block and at most 255 steps away.
//
// sfc32 also has a counter, which keeps it out of short cycles. The fresh starts do that here.
#pragma once

#include "../philox.hpp"

namespace gpurand::detail {

// Each kind of state has a key of its own, so one seed gives them independent numbers. These are
// "gpurandX" and "gpurandM" in ASCII.
inline constexpr uint64_t xorwow_key_tweak = 0x67707572616e6458;
inline constexpr uint64_t mrg32k3a_key_tweak = 0x67707572616e644d;

// The members are public and have no defaults, since a cuRAND state is a plain C struct. With no
// padding after them, that state fits in the 48 bytes that some programs assume.
#pragma pack(push, 4)
struct jumping_engine {
  static constexpr uint32_t run_length = 256;

  uint64_t key, subsequence;
  uint32_t position_low, position_high;
  uint32_t a, last_c, c;  // as in quick_engine

  GPURAND_INLINE void start(uint64_t new_key, uint64_t new_subsequence, uint64_t position) {
    key = new_key;
    subsequence = new_subsequence;
    position_low = low(position);
    position_high = high(position);
    start_run();
    for (uint32_t i = 0; i < position % run_length; ++i) step();
  }

  GPURAND_INLINE uint32_t operator()() {
    GPURAND_WATCH_WORD(jumping_engine, position(), subsequence, key, 0);
    GPURAND_OFTEN_HERE;
    const uint32_t word = step();
    if (++position_low % run_length == 0) {
      GPURAND_SELDOM_HERE;
      if (position_low == 0 && ++position_high == 0) key += position_carry;
      start_run();
    }
    return word;
  }

  GPURAND_INLINE void skip_words(uint64_t count) {
    if (count < run_length - position_low % run_length) {
      position_low += low(count);
      for (uint32_t i = 0; i < low(count); ++i) step();
    } else {
      const uint64_t to = position() + count;
      start(to < count ? key + position_carry : key, subsequence, to);
    }
  }

  // Skips count + count_high * 2^64 subsequences.
  GPURAND_INLINE void skip_subsequences(uint64_t count, uint64_t count_high = 0) {
    const uint64_t to = subsequence + count;
    start(key + (count_high + (to < count)) * subsequence_carry, to, position());
  }

 private:
  // A position or a subsequence that passes 2^64 moves on to another key, so that no jump leads
  // back to earlier words. The steps are the fractions of sqrt 2 and sqrt 3, made odd.
  static constexpr uint64_t position_carry = 0x6a09e667f3bcc909;
  static constexpr uint64_t subsequence_carry = 0xbb67ae8584caa73b;

  GPURAND_INLINE uint64_t position() const { return uint64_t{position_high} << 32 | position_low; }

  GPURAND_INLINE void start_run() {
    const block first = block_at(key, subsequence, position() / run_length);
    a = first.x;
    last_c = first.y;
    c = first.z;
  }

  GPURAND_INLINE uint32_t step() {
    const uint32_t b = 9 * last_c, word = times_nine_plus(last_c, a);
    a = b ^ (b >> 9);
    last_c = c;
    c = (c << 21 | c >> 11) + word;
    return word;
  }
};
#pragma pack(pop)

}  // namespace gpurand::detail
