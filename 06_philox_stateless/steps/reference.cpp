// The steps' numbers from their definitions, on the block function alone.
#include "gpurand/philox.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

float uniform_at(std::uint64_t seed, std::uint64_t stream, std::uint64_t index) {
  const std::uint32_t word = gpurand::block_at(seed, stream, index / 4).word(index % 4);
  return static_cast<float>(word >> 8) * 0x1p-24f;
}

std::uint32_t engine_word(gpurand::position at, std::uint64_t item, std::uint32_t draw) {
  const std::uint64_t number = (0x80000000 + std::uint64_t{draw / 4}) << 32 | item;
  return gpurand::block_at(at.seed, at.stream, number).word(draw % 4);
}

}  // namespace

std::vector<float> counter_fill_reference(gpurand::position at, std::size_t n) {
  require_within_stream(at, n);
  std::vector<float> values(n);
  for (std::size_t i = 0; i < n; ++i) values[i] = uniform_at(at.seed, at.stream, at.index + i);
  return values;
}

// A detour moves the whole warp's counter, so it changes the even threads' numbers too.
std::vector<float> warp_counter_reference(std::uint64_t seed, std::uint64_t stream, std::size_t n,
                                          LaunchShape shape, bool detour) {
  const std::size_t threads = std::size_t{shape.blocks} * shape.threads;
  std::vector<float> values(n);
  for (std::size_t i = 0; i < n; ++i) {
    values[i] = uniform_at(seed, stream, (i % threads) << 32 | (i / threads + detour));
  }
  return values;
}

std::vector<std::uint32_t> draws_to_reach_one_reference(gpurand::position at, std::size_t n) {
  std::vector<std::uint32_t> draws(n);
  for (std::size_t trial = 0; trial < n; ++trial) {
    for (double sum = 0; sum < 1; ++draws[trial])
      sum += engine_word(at, trial, draws[trial]) * 0x1p-32;
  }
  return draws;
}

}  // namespace philox_stateless
