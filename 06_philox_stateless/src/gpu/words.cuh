// Where a kernel gets its Philox blocks. The round keys are the same for all threads, so the host
// works them out wherever it knows the seed.
#pragma once

#include "gpurand/generator.hpp"

namespace gpurand::detail {

// A stream's keys, ready for use.
struct expanded_stream {
  key round_keys[rounds];
  uint64_t stream;

  GPURAND_INLINE expanded_stream(uint64_t seed, uint64_t number) : stream(number) {
    for (int round = 0; round < rounds; ++round) round_keys[round] = round_key(key_of(seed), round);
  }
  __device__ const expanded_stream& expand() const { return *this; }

  __device__ block block_at(uint32_t number_low, uint32_t number_high) const {
    block words{number_low, number_high, low(stream), high(stream)};
#pragma unroll
    for (const key k : round_keys) words = philox_round(words, k);
    return words;
  }

  // The block `steps` after that one, whose number must have the same high word. The first round's
  // product grows in even steps, so a thread's blocks share one multiplication.
  __device__ block block_after(uint32_t number_low, uint32_t number_high, uint32_t steps) const {
    const uint64_t from_x = multiplier_x * number_low + multiplier_x * steps;
    block words = philox_round({0, number_high, low(stream), high(stream)}, round_keys[0]);
    words.z ^= high(from_x);
    words.w = low(from_x);
#pragma unroll
    for (int round = 1; round < rounds; ++round) words = philox_round(words, round_keys[round]);
    return words;
  }
};

// A stream that is known only when the kernel runs.
struct replayed_stream {
  const generator* device_copy;
  uint64_t seed_tweak, offset;

  __device__ expanded_stream expand() const {
    return {device_copy->seed ^ seed_tweak, device_copy->next_stream + offset};
  }
};

}  // namespace gpurand::detail
