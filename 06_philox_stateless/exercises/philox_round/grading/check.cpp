#include <vector_types.h>

#include <bitset>
#include <gpurand/philox.hpp>

#include "checker.hpp"

void scramble(uint4* counters, std::size_t n, uint2 key, int rounds);

namespace course {
namespace {

using Words = std::vector<std::uint32_t>;  // four to a counter

constexpr std::size_t counters = 257;

gpurand::key key_from(Seed seed) {
  return {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)};
}

void append(Words& words, gpurand::block b) { words.insert(words.end(), {b.x, b.y, b.z, b.w}); }

Words some_counters(Seed seed) {
  Words words;
  for (std::size_t i = 0; i < counters; ++i) append(words, gpurand::block_at(seed, 1, i));
  return words;
}

Words scrambled(const Words& words, gpurand::key key, int rounds = 10) {
  const GuardedArray<std::uint32_t> array(words);
  scramble(reinterpret_cast<uint4*>(array.data()), words.size() / 4, {key.low, key.high}, rounds);
  return array.values();
}

Verdict avalanche(Seed seed) {
  const Words before = scrambled(some_counters(seed), key_from(seed));
  return for_each("counter bit", {31, 0, 50, 127}, [&](std::size_t bit) {
    Words flipped = some_counters(seed);
    for (std::size_t i = 0; i < counters; ++i) flipped[4 * i + bit / 32] ^= 1u << bit % 32;
    const Words after = scrambled(flipped, key_from(seed));
    std::size_t changed = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
      changed += std::bitset<32>(before[i] ^ after[i]).count();
    }
    return share_matches(changed, 32 * after.size(), 0.5);
  });
}

template <int Rounds>
Verdict equals_library(Seed seed) {
  const Words in = some_counters(seed);
  Words expected;
  for (std::size_t i = 0; i < in.size(); i += 4) {
    const gpurand::block counter{in[i], in[i + 1], in[i + 2], in[i + 3]};
    append(expected, gpurand::philox4x32<Rounds>(counter, key_from(seed)));
  }
  return equal_values(scrambled(in, key_from(seed), Rounds), expected);
}

// From the authors' Random123.
Verdict known_answer(Seed /*seed*/) {
  return equal_values(
      scrambled({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}),
      {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
}

}  // namespace

std::vector<Check> checks() {
  return {{"changing one bit of the counter changes half the bits of the output", 1, avalanche},
          {"one round matches the definition", 2, equals_library<1>},
          {"two rounds match the definition", 3, equals_library<2>},
          {"ten rounds match the definition", 3, equals_library<10>},
          {"ten rounds give the authors' known answer", 3, known_answer}};
}

}  // namespace course
