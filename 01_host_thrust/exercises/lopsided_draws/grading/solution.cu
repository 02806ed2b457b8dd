// 2^32 words can be shared equally among `bound` results only if `bound` is a power of two.
// Otherwise some words are left over, and the remainder hands them to the smallest results.
#include <cstddef>
#include <cstdint>
#include <random>

// One of 0, 1, ..., bound - 1. Each call of engine() gives 32 random bits.
std::uint32_t draw_below(std::mt19937& engine, std::uint32_t bound) {
  // Drawing again on a left-over word is exact, and takes under two draws on average. Its price is
  // an unknown number of draws, which would spoil lesson 02's discard. The library of lesson 06
  // therefore spends 64 bits on each result instead, which leaves a bias under 2^-32.
  constexpr std::uint64_t words = std::uint64_t{1} << 32;
  const std::uint64_t fair_words = words - words % bound;
  std::uint64_t word = engine();
  while (word >= fair_words) word = engine();
  return static_cast<std::uint32_t>(word % bound);
}

// The checker's way in. Leave it as it is.
void fill_below(std::uint32_t seed, std::uint32_t bound, std::uint32_t* out, std::size_t n) {
  std::mt19937 engine(seed);
  for (std::size_t i = 0; i < n; ++i) out[i] = draw_below(engine, bound);
}
