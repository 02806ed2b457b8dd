// Small results come up too often. README.md has the task.
#include <cstddef>
#include <cstdint>
#include <random>

// One of 0, 1, ..., bound - 1. Each call of engine() gives 32 random bits.
std::uint32_t draw_below(std::mt19937& engine, std::uint32_t bound) {
  const std::uint64_t word = engine();
  return static_cast<std::uint32_t>(word % bound);
}

// The checker's way in. Leave it as it is.
void fill_below(std::uint32_t seed, std::uint32_t bound, std::uint32_t* out, std::size_t n) {
  std::mt19937 engine(seed);
  for (std::size_t i = 0; i < n; ++i) out[i] = draw_below(engine, bound);
}
