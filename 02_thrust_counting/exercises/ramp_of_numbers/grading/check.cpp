#include "checker.hpp"

void fill_uniform(std::uint32_t seed, float* out, std::size_t n);

namespace course {
namespace {

std::vector<float> filled(Seed seed, std::size_t size = 10007) {
  return gpu_output<float>(size, [&](float* out, std::size_t n) {
    fill_uniform(static_cast<std::uint32_t>(seed), out, n);
  });
}

Verdict within_interval(Seed seed) {
  return for_each("n", {1, 33, 1001},
                  [&](std::size_t n) { return in_range(filled(seed, n), {0, 1, true, true}); });
}

Verdict neighbours_unrelated(Seed seed) {
  const auto values = filled(seed);
  return with(format("the values %.5f, %.5f, %.5f ...", values[0], values[1], values[2]),
              neighbours_uncorrelated(values, 1));
}

Verdict next_seed_shares_nothing(Seed seed) {
  // From seed + 1, because the engine itself takes 0 for 1.
  const auto first = filled(seed + 1), second = filled(seed + 2);
  return all_of({no_overlap(first, second), few_repeats(joined(first, second))}, "nothing shared");
}

// seed * 1000003 + index keeps two runs apart only until one of them grows that long.
Verdict long_run_shares_nothing(Seed seed) {
  return no_overlap(filled(seed + 2, 4), filled(seed + 1, Sample::limit));
}

Verdict is_random(Seed seed) {
  return all_of({looks_uniform(filled(seed)), follows_seed(seed, [](Seed s) { return filled(s); })},
                "uniform, and decided by the seed");
}

}  // namespace

std::vector<Check> checks() {
  return {{"every element lies between 0 and 1", 3, within_interval},
          {"neighbouring elements are unrelated", 1, neighbours_unrelated},
          {"the array is uniform, and follows the seed", 3, is_random},
          {"neighbouring seeds share no numbers", 2, next_seed_shares_nothing},
          {"a long run does not reach the numbers of the next seed", 2, long_run_shares_nothing}};
}

}  // namespace course
