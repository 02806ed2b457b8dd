// The whole of Philox4x32: two wide multiplications and four XORs a round. Each round can be
// undone, so under one key different counters always give different outputs.
#include <cstdint>

#include "threads.cuh"

constexpr std::uint32_t m0 = 0xD2511F53, m1 = 0xCD9E8D57;  // the multipliers
constexpr std::uint32_t w0 = 0x9E3779B9, w1 = 0xBB67AE85;  // the key's steps

// A uint4 is four 32-bit words, x, y, z and w. A uint2 is x and y.
__host__ __device__ uint4 philox_round(uint4 counter, uint2 key) {
  // The high half of a product depends on every bit of the word, so it does the mixing. The low
  // half loses nothing, since the multipliers are odd. Crossing them over mixes the two pairs.
  const std::uint64_t product0 = std::uint64_t{m0} * counter.x;
  const std::uint64_t product1 = std::uint64_t{m1} * counter.z;
  const auto high0 = static_cast<std::uint32_t>(product0 >> 32);
  const auto high1 = static_cast<std::uint32_t>(product1 >> 32);
  return {high1 ^ counter.y ^ key.x, static_cast<std::uint32_t>(product1),
          high0 ^ counter.w ^ key.y, static_cast<std::uint32_t>(product0)};
}

__host__ __device__ uint4 philox(uint4 counter, uint2 key, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    counter = philox_round(counter, key);
    // A new key for each round, so that the rounds are not one function repeated.
    key.x += w0;
    key.y += w1;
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
