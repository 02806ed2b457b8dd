#include <gpurand/philox.hpp>

#include "checker.hpp"

void fill_uniform(unsigned blocks, gpurand::position at, float* out, std::size_t n);

namespace course {
namespace {

constexpr std::size_t size = 100003;

std::vector<float> filled(gpurand::position at, std::size_t count = size) {
  return gpu_output<float>(count,
                           [&](float* out, std::size_t n) { fill_uniform(160, at, out, n); });
}

Verdict gives(const std::vector<float>& expected, gpurand::position at, std::size_t blocks = 160) {
  const auto fill = [&](float* out) {
    fill_uniform(static_cast<unsigned>(blocks), at, out, expected.size());
  };
  return Map("out", expected).record_output<float>(fill).right_values();
}

Verdict is_random(Seed seed) {
  const auto values = filled({seed, 5, 0});
  return all_of({in_range(values, zero_to_below_one), looks_uniform(values),
                 follows_seed(seed, [](Seed s) { return filled({s, 5, 0}); }),
                 with("two streams", disjoint(values, filled({seed, 6, 0})))},
                "uniform, and decided by seed and stream");
}

Verdict same_on_any_grid(Seed seed) {
  const auto expected = filled({seed, 0, 0});
  return for_each("blocks", {348, 1, 1000},
                  [&](std::size_t blocks) { return gives(expected, {seed, 0, 0}, blocks); });
}

Verdict shard_is_slice(Seed seed) {
  const auto whole = filled({seed, 0, 0});
  return for_each("first_index", {50000, 1, 7, size - 1}, [&](std::size_t first) {
    return gives(slice(whole, first, size - first), {seed, 0, first});
  });
}

Verdict index_has_64_bits(Seed seed) {
  constexpr std::size_t wrap = std::size_t{1} << 32, count = 1000;
  const auto start = filled({seed, 0, 0}, count);
  return for_each("first_index", {wrap, wrap - 8, 4 * wrap, wrap << 30}, [&](std::size_t first) {
    return disjoint(start, filled({seed, 0, first}, count));
  });
}

// An answer that adds or XORs two of the three numbers gives two names to one sequence.
Verdict names_stay_apart(Seed seed) {
  constexpr std::uint64_t wrap = std::uint64_t{1} << 32;
  constexpr std::size_t count = 100;
  std::vector<float> earlier = filled({seed, 0, 0}, count);
  const gpurand::position others[] = {{seed, 1, 0},       {seed, wrap, 0},  {seed, wrap << 12, 0},
                                      {seed, 0, wrap},    {seed + 1, 0, 0}, {seed + 1, 1, 0},
                                      {seed + wrap, 0, 0}};
  for (const gpurand::position& at : others) {
    const auto values = filled(at, count);
    if (!no_overlap(earlier, values).passed()) {
      return verdict(false,
                     "numbers from another position again at seed " + format_count(at.seed) +
                         ", stream " + format_count(at.stream) + ", index " +
                         format_count(at.index),
                     "new numbers");
    }
    earlier = joined(std::move(earlier), values);
  }
  return verdict(true, "all apart", "");
}

}  // namespace

std::vector<Check> checks() {
  std::vector<Check> all{
      {"the values are uniform, and follow the seed and the stream", 3, is_random},
      {"any grid gives the array that 160 blocks do", 1, same_on_any_grid},
      {"a shard is a slice of the whole array", 2, shard_is_slice},
      {"elements past 2^32 do not repeat the first ones", 3, index_has_64_bits},
      {"no seed, stream or index stands in for another", 3, names_stay_apart}};
  // Neighbouring threads may each draw one block of words, and take different words from it.
  for (Check& check : all) check.judge = unless_values_hold(check.judge);
  return all;
}

}  // namespace course
