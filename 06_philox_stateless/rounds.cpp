// Why counting 0, 1, 2, ... can give random numbers: after enough rounds, changing one bit of the
// counter changes each bit of the output half of the time. With too few, the count shows through.
#include <bitset>
#include <utility>

#include "gpurand/philox.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

constexpr std::uint32_t counters = 1024;

std::size_t bits_that_differ(gpurand::block a, gpurand::block b) {
  return std::bitset<64>(a.word64(0) ^ b.word64(0)).count() +
         std::bitset<64>(a.word64(1) ^ b.word64(1)).count();
}

// [avalanche]
template <int Rounds>
double flipped_share(gpurand::key key) {
  std::size_t flipped = 0;
  for (std::uint32_t count = 0; count < 2 * counters; count += 2) {
    flipped += bits_that_differ(gpurand::philox4x32<Rounds>({count, 0, 0, 0}, key),
                                gpurand::philox4x32<Rounds>({count + 1, 0, 0, 0}, key));
  }
  return static_cast<double>(flipped) / (128 * counters);
}
// [/avalanche]

template <int... Fewer>
std::vector<double> for_each_round(gpurand::key key, std::integer_sequence<int, Fewer...>) {
  return {flipped_share<Fewer + 1>(key)...};
}

}  // namespace

std::vector<double> flipped_shares(std::uint64_t seed) {
  const gpurand::key key{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)};
  return for_each_round(key, std::make_integer_sequence<int, 10>());
}

}  // namespace philox_stateless
