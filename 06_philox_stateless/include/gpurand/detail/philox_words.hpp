// Philox's words in cuRAND's order, for the stand-in's curandStatePhilox4_32_10_t. A subsequence
// is a stream, and the two halves of the counter count as one number of 128 bits.
#pragma once

#include "../philox.hpp"

namespace gpurand::detail {

// The members are public and have no defaults, since a cuRAND state is a plain C struct.
struct philox_words {
  uint64_t key, subsequence, next_block;
  uint32_t y, z, w, unused;  // the last block's end, and how many of those words are still to come

  GPURAND_INLINE void start(uint64_t new_key, uint64_t new_subsequence, uint64_t position) {
    *this = {new_key, new_subsequence, position / 4, 0, 0, 0, 0};
    drop_from_next_block(position % 4);
  }

  GPURAND_INLINE uint32_t operator()() {
    watch(0);
    if (unused == 0) {
      unused = 3;
      return keep(fresh_block()).x;
    }
    --unused;
    return unused == 2 ? y : unused == 1 ? z : w;
  }

  // The same as four single words, from one block's work.
  GPURAND_INLINE block four_words() {
    watch(0), watch(1), watch(2), watch(3);
    const block fresh = fresh_block();
    block words = fresh;
    if (unused != 0) {
      GPURAND_SELDOM_HERE;
      words = unused == 1   ? block{w, fresh.x, fresh.y, fresh.z}
              : unused == 2 ? block{z, w, fresh.x, fresh.y}
                            : block{y, z, w, fresh.x};
      keep(fresh);
    }
    return words;
  }

  GPURAND_INLINE void skip_words(uint64_t count) {
    if (count <= unused) {
      unused -= low(count);
    } else {
      count -= unused;
      skip_blocks(count / 4);
      drop_from_next_block(count % 4);
    }
  }

  GPURAND_INLINE void skip_subsequences(uint64_t count) {
    subsequence += count;
    if (unused != 0) keep(block_at(key, subsequence - (next_block == 0), next_block - 1));
  }

 private:
  GPURAND_INLINE void watch([[maybe_unused]] unsigned ahead) const {
    GPURAND_WATCH_WORD(philox, 4 * next_block - unused + ahead, subsequence, key, 0);
  }

  GPURAND_INLINE void skip_blocks(uint64_t count) {
    next_block += count;
    subsequence += next_block < count;
  }

  GPURAND_INLINE block fresh_block() {
    const block fresh = block_at(key, subsequence, next_block);
    skip_blocks(1);
    return fresh;
  }

  GPURAND_INLINE block keep(block words) {
    y = words.y;
    z = words.z;
    w = words.w;
    return words;
  }

  GPURAND_INLINE void drop_from_next_block(uint64_t words) {
    unused = (4 - words) % 4;
    if (unused != 0) keep(fresh_block());
  }
};

}  // namespace gpurand::detail
