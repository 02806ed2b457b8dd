// Philox written plainly, and why counting 0, 1, 2, ... can give random numbers: after enough
// rounds, changing one bit of the counter changes each bit of the output half of the time. With too
// few rounds, the count shows through.
// Run it alone: ./course run 06 --step 1
#include <bitset>

#include "gpurand/philox.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

using gpurand::block;  // four 32-bit words: x, y, z and w
using gpurand::key;    // the seed, as two 32-bit words: low and high

// The two halves of a 64-bit product.
struct Product {
  std::uint32_t high, low;
};

Product multiply(std::uint64_t a, std::uint64_t b) {
  return {static_cast<std::uint32_t>(a * b >> 32), static_cast<std::uint32_t>(a * b)};
}

block one_round(block in, key seed) {
  // The high half of a product depends on every bit of the word that was multiplied.
  const Product from_x = multiply(in.x, 0xD2511F53);  // the constants are the paper's
  const Product from_z = multiply(in.z, 0xCD9E8D57);
  block out;
  out.x = from_z.high ^ in.y ^ seed.low;
  out.y = from_z.low;
  out.z = from_x.high ^ in.w ^ seed.high;
  out.w = from_x.low;
  return out;
}

std::size_t bits_that_differ(block a, block b) {
  return std::bitset<64>(a.word64(0) ^ b.word64(0)).count() +
         std::bitset<64>(a.word64(1) ^ b.word64(1)).count();
}

double flipped_share(key seed, int rounds) {
  constexpr std::uint32_t pairs = 1024, bits_in_a_block = 128;
  std::size_t flipped = 0;
  for (std::uint32_t count = 0; count < 2 * pairs; count += 2) {
    flipped += bits_that_differ(plain_philox({count, 0, 0, 0}, seed, rounds),
                                plain_philox({count + 1, 0, 0, 0}, seed, rounds));
  }
  return static_cast<double>(flipped) / (bits_in_a_block * pairs);
}

}  // namespace

// [rounds]
block plain_philox(block counter, key seed, int rounds) {
  block words = counter;
  for (int round = 0; round < rounds; ++round) {
    words = one_round(words, seed);
    seed.low += 0x9E3779B9;  // so that no two rounds are alike
    seed.high += 0xBB67AE85;
  }
  return words;
}
// [/rounds]

std::vector<double> flipped_shares(std::uint64_t seed) {
  const key halves{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)};
  std::vector<double> shares;
  for (int rounds = 1; rounds <= 10; ++rounds) shares.push_back(flipped_share(halves, rounds));
  return shares;
}

}  // namespace philox_stateless
