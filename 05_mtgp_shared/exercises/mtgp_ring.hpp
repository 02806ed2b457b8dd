// The MTGP32 of Saito and Matsumoto, one word at a time, for this lesson's exercises.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace mtgp {

constexpr unsigned live_words = 351;   // the period is 2^11213 - 1, and 11213 bits take 351 words
constexpr unsigned ring_words = 1024;  // room for those, and for a block's new words beside them

struct Parameters {
  unsigned pos;  // how far ahead the recurrence reads: 3 to 93
  unsigned left_shift, right_shift;
  std::uint32_t mask, recursion_table[16], tempering_table[16];
};

struct State {
  std::uint32_t ring[ring_words];
  unsigned offset;  // of the oldest live word
};

// Makes word k + live_words from words k, k + 1 and k + pos. Stores it in the ring, and returns it
// tempered with word k + pos - 1.
__host__ __device__ inline std::uint32_t step(const Parameters& parameters, std::uint32_t* ring,
                                              std::size_t k) {
  std::uint32_t word = (ring[k % ring_words] & parameters.mask) ^ ring[(k + 1) % ring_words];
  word ^= word << parameters.left_shift;
  word ^= ring[(k + parameters.pos) % ring_words] >> parameters.right_shift;
  word ^= parameters.recursion_table[word % 16];
  ring[(k + live_words) % ring_words] = word;

  std::uint32_t folded = ring[(k + parameters.pos - 1) % ring_words];
  folded ^= folded >> 16;
  folded ^= folded >> 8;
  return word ^ parameters.tempering_table[folded % 16];
}

}  // namespace mtgp
