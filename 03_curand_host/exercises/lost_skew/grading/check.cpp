#include "checker.hpp"
#include "word_source.hpp"

void fill_poisson(course::WordSource& source, double mean, int* out, std::size_t n);

namespace course {
namespace {

constexpr std::size_t million = 1000000, words_per_count = 20;

std::vector<int> counts(Seed seed, double mean, std::size_t size) {
  WordSource source(seed);
  source.allow_words(words_per_count * size);
  return cpu_output<int>(size,
                         [&](int* out, std::size_t n) { fill_poisson(source, mean, out, n); });
}

double chance_below(double limit, double mean) {
  double sum = 0;
  for (int k = 0; k < limit; ++k) sum += std::exp(k * std::log(mean) - mean - std::lgamma(k + 1.0));
  return std::fmin(sum, 1);
}

// At each whole number of deviations from the mean, up to `reach`.
Verdict follows_law(const Sample& values, double mean, int reach) {
  for (int z = -reach; z <= reach; ++z) {
    const double limit = std::floor(mean + z * std::sqrt(mean)) + 1;
    const Verdict share = share_below(values, limit, chance_below(limit, mean));
    if (!share.passed()) return with(format("mean = %g", mean), share);
  }
  return verdict(true, "the right shares", "");
}

Verdict small_means(Seed seed) {
  return all_of(
      {follows_law(counts(seed, 0.5, 20000), 0.5, 3), follows_law(counts(seed, 3, 20000), 3, 3),
       follows_seed(seed, [](Seed s) { return counts(s, 3, 2000); })},
      "Poisson");
}

Verdict large_mean_is_centred(Seed seed) {
  constexpr double mean = 2000;
  return with("mean = 2,000",
              share_below(counts(seed, mean, 2000), mean, chance_below(mean, mean)));
}

Verdict keeps_skew(Seed seed) {
  constexpr double mean = 2000;
  const Sample values = counts(seed, mean, million);
  double centre = 0, cubes = 0;
  for (const double count : values) centre += count / million;
  for (const double count : values) cubes += (count - centre) * (count - centre) * (count - centre);
  const double error = std::sqrt(6 * mean * mean * mean / million);
  const double seen = cubes / million, limit = z_limit() * error;
  return all_of({verdict(std::abs(seen - mean) <= limit, format("an average cube of %.0f", seen),
                         format("%.0f +- %.0f", mean, limit)),
                 follows_law(values, mean, 4)},
                "skewed");
}

Verdict every_mean(Seed seed) {
  return for_each("the whole part of the mean", {9, 30, 100, 750, 9999}, [&](std::size_t whole) {
    const double mean = static_cast<double>(whole) + 0.7;
    return follows_law(counts(seed, mean, 100000), mean, 3);
  });
}

Verdict dark_pixels(Seed seed) {
  const auto faint = counts(seed, 1e-4, million);
  return all_of(
      {with("mean = 0", equal_values(counts(seed, 0, 1000), std::vector<int>(1000, 0))),
       with("mean = 1e-20", equal_values(counts(seed, 1e-20, 1000), std::vector<int>(1000, 0))),
       with("mean = 0.0001", share_below(faint, 1, std::exp(-1e-4)))},
      "dark");
}

}  // namespace

std::vector<Check> checks() {
  return {{"small means give Poisson counts, which follow the seed", 1, small_means},
          {"half the counts lie below a large mean", 2, large_mean_is_centred},
          {"counts at a mean of 2,000 keep their skew and their tails", 1, keeps_skew},
          {"every mean gives Poisson counts", 2, every_mean},
          {"a mean of 0 gives 0, and a tiny mean nearly always does", 3, dark_pixels}};
}

}  // namespace course
