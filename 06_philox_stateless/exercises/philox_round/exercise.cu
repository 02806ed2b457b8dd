// This is not Philox yet. README.md has the task, and the definition.
#include <cstdint>

#include "threads.cuh"

constexpr std::uint32_t m0 = 0xD2511F53, m1 = 0xCD9E8D57;                   // the multipliers
[[maybe_unused]] constexpr std::uint32_t w0 = 0x9E3779B9, w1 = 0xBB67AE85;  // the key's steps

// A uint4 is four 32-bit words, x, y, z and w. A uint2 is x and y.
__host__ __device__ uint4 philox_round(uint4 counter, uint2 key) {
  const std::uint32_t product0 = m0 * counter.x;
  const std::uint32_t product1 = m1 * counter.z;
  return {counter.y ^ key.x, product1, counter.w ^ key.y, product0};
}

__host__ __device__ uint4 philox(uint4 counter, uint2 key, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    counter = philox_round(counter, key);
  }
  return counter;
}

// The checker's way in. Leave the rest as it is.
__host__ __device__ void scramble_one(std::size_t i, uint4* counters, uint2 key, int rounds) {
  counters[i] = philox(counters[i], key, rounds);
}

void scramble(uint4* counters, std::size_t n, uint2 key, int rounds) {
  course::run_threads<scramble_one>(n, counters, key, rounds);
}
