#include <algorithm>
#include <random>

#include "checker.hpp"

void fill_below(std::uint32_t seed, std::uint32_t bound, std::uint32_t* out, std::size_t n);

namespace course {
namespace {

constexpr std::size_t draws = 30000, three_quarters = std::size_t{3} << 30;

std::vector<std::uint32_t> results(Seed seed, std::size_t bound) {
  return cpu_output<std::uint32_t>(draws, [&](std::uint32_t* out, std::size_t n) {
    fill_below(static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(bound), out, n);
  });
}

template <class Chosen>
Verdict share(const std::vector<std::uint32_t>& values, Chosen chosen, double expected) {
  return share_matches(std::count_if(values.begin(), values.end(), chosen), draws, expected);
}

Verdict below_bound(Seed seed) {
  return for_each("bound", {1, 2, 6, 1000, 0x80000000, 0x80000001, UINT32_MAX},
                  [&](std::size_t bound) {
                    return in_range(results(seed, bound), {0, static_cast<double>(bound)});
                  });
}

Verdict die_is_fair(Seed seed) {
  const auto throws = results(seed, 6);
  return for_each("face", {0, 1, 2, 3, 4, 5}, [&](std::size_t face) {
    return share(throws, [=](std::uint32_t x) { return x == face; }, 1.0 / 6);
  });
}

Verdict lowest_third(Seed seed) {
  return for_each("bound", {three_quarters, 3 << 29, 0xaaaaaaab}, [&](std::size_t bound) {
    return share(results(seed, bound), [=](std::uint32_t x) { return x < bound / 3; }, 1.0 / 3);
  });
}

Verdict no_favoured_remainder(Seed seed) {
  const auto values = results(seed, three_quarters);
  return for_each("the multiples of k", {3, 2, 5}, [&](std::size_t k) {
    return share(values, [=](std::uint32_t x) { return x % k == 0; }, 1 / static_cast<double>(k));
  });
}

std::size_t first_word(Seed seed) { return std::mt19937(static_cast<std::uint32_t>(seed))(); }

// The next seed whose first word lies in that quarter of all words.
Seed starting_in(std::size_t quarter, Seed seed) {
  while (first_word(seed) >> 30 != quarter) ++seed;
  return seed;
}

// No sample could show one word too many. But with a bound above 2^31, the first left-over word is
// the bound itself, so take the engine's first word as the bound. That word may give 0 in an answer
// that throws the smallest words away instead of the largest.
Verdict no_word_left_over(Seed seed) {
  const Seed small = starting_in(0, seed), large = starting_in(2, seed);
  const std::size_t bound = first_word(large);
  const bool keeps_small_words = results(small, bound).front() == first_word(small);
  return verdict(!keeps_small_words || results(large, bound).front() != 0,
                 format("0 from the word %zu, with that same bound", bound),
                 "a new draw, since 0 already has its word");
}

Verdict is_random(Seed seed) {
  Sample scaled = results(seed, three_quarters);
  for (double& x : scaled) x /= three_quarters;
  return all_of(
      {looks_uniform(scaled), follows_seed(seed, [](Seed s) { return results(s, 1000); })},
      "uniform, and decided by the seed");
}

}  // namespace

std::vector<Check> checks() {
  return {{"every result is below its bound", 3, below_bound},
          {"a die is fair", 3, die_is_fair},
          {"the lowest third of a large range gets a third of the draws", 1, lowest_third},
          {"multiples of k get one draw in k", 2, no_favoured_remainder},
          {"the draws are independent, and follow the seed", 3, is_random},
          {"even the first left-over word is not used", 3, no_word_left_over}};
}

}  // namespace course
