#include "checker.hpp"
#include "word_source.hpp"

double truncated_normal(course::WordSource& source, double low, double high);

namespace course {
namespace {

constexpr std::size_t size = 20000, most_words = 4000, average_words = 40;

std::vector<double> values(Seed seed, double low, double high) {
  WordSource source(seed);
  std::vector<double> drawn(size);
  for (double& x : drawn) {
    source.allow_words(most_words);
    x = truncated_normal(source, low, high);
  }
  return drawn;
}

double chance_above(double x) { return std::erfc(x / std::sqrt(2)) / 2; }

Verdict follows_law(Seed seed, double low, double high) {
  return with(
      format("the interval from %g to %g", low, high), verdict_of([&] {
        const auto chance_below = [&](double x) {
          return (chance_above(low) - chance_above(x)) / (chance_above(low) - chance_above(high));
        };
        const auto drawn = values(seed, low, high);
        std::vector<double> chances(size);
        std::transform(drawn.begin(), drawn.end(), chances.begin(), chance_below);
        const double inside = low + std::fmin(high - low, 1 / (low + 1)) / 2;
        return all_of({in_range(drawn, {low, high, true, true}),
                       share_below(drawn, inside, chance_below(inside)), looks_uniform(chances)},
                      "the right law");
      }));
}

Verdict near_zero(Seed seed) {
  return all_of(
      {follows_law(seed, 0, 2), follows_seed(seed, [](Seed s) { return values(s, 0, 2); })},
      "the right law");
}

Verdict far_mean(Seed seed) {
  constexpr double mean = 5.6714, deviation = 0.167;  // of the exact law
  double sum = 0;
  for (const double x : values(seed, 5.5, 1e6)) sum += x;
  const double limit = z_limit() * deviation / std::sqrt(size);
  return verdict(std::abs(sum / size - mean) <= limit, format("a mean of %.3f", sum / size),
                 format("%.3f +- %.3f", mean, limit));
}

Verdict wide_intervals(Seed seed) {
  return all_of({follows_law(seed, 5.5, 1e6), follows_law(seed, 30, 1e6), follows_law(seed, 0, 1e6),
                 follows_law(seed, 1, 2), follows_law(seed, 2.5, 4), follows_law(seed, 30, 30.9)},
                "the right law");
}

Verdict narrow_intervals(Seed seed) {
  return all_of({follows_law(seed, 8, 8.001), follows_law(seed, 8, 8.1),
                 follows_law(seed, 0, 0.001), follows_law(seed, 0, 0.9)},
                "the right law");
}

Verdict is_quick(Seed seed) {
  return for_each("low", {0, 1, 2, 3, 10, 100}, [&](std::size_t whole) {
    const auto low = static_cast<double>(whole);
    for (const double width : {1e-6, 0.01, 0.1, 0.5, 1e6}) {
      WordSource source(seed);
      source.allow_words(1000 * average_words);
      for (int i = 0; i < 1000; ++i) truncated_normal(source, low, low + width);
    }
    return verdict(true, "few words", "");
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"values from 0 to 2 have the right shape, and follow the seed", 3, near_zero},
          {"values from 5.5 to a million have the right mean", 1, far_mean},
          {"every wide interval has the right shape", 1, wide_intervals},
          {"every narrow interval has the right shape", 2, narrow_intervals},
          {"a value takes at most 40 words on average", 3, is_quick}};
}

}  // namespace course
