#include "checker.hpp"
#include "word_source.hpp"

double log_probability(double k, double mean);
double poisson(course::WordSource& source, double mean);

namespace course {
namespace {

constexpr std::size_t size = 100000;

Verdict variance_is_mean(Seed seed, const std::vector<std::size_t>& means) {
  return for_each("mean", means, [&](std::size_t whole) {
    const auto mean = static_cast<double>(whole);
    WordSource source(seed);
    source.allow_words(100 * size);
    double squares = 0;
    for (std::size_t i = 0; i < size; ++i) squares += std::pow(poisson(source, mean) - mean, 2);
    const double ratio = squares / size / mean;
    const double limit = z_limit() * std::sqrt((2 + 1 / mean) / size);
    return verdict(std::abs(ratio - 1) <= limit, format("a variance of %.3f times the mean", ratio),
                   format("1 +- %.3f times", limit));
  });
}

// By the definition where that keeps enough digits, and otherwise by a series in d / mean.
double reference(double k, double mean) {
  const double d = k - mean, r = d / mean;
  if (mean < 2e7 || std::abs(r) > 0.01) return k * std::log(mean) - mean - std::lgamma(k + 1);
  const double series = 1.0 / 2 - r / 6 + r * r / 12 - r * r * r / 20;
  return -d * r * series - std::log(2 * std::acos(-1) * k) / 2;
}

Verdict is_accurate(double k, double mean) {
  const double seen = log_probability(k, mean), expected = reference(k, mean);
  const double allowed = 1e-5 * (expected < -100 ? -expected : 1);
  return verdict(std::abs(seen - expected) <= allowed,
                 format("ln P = %.9g, with k = %.0f and mean = %.17g", seen, k, mean),
                 format("%.9g", expected));
}

Verdict accurate_near_mean(Seed seed) {
  WordSource source(seed);
  for (int i = 0; i < 2000; ++i) {
    const double mean = std::pow(10, 3 + 12 * source.uniform());
    const double k = std::floor(mean + (16 * source.uniform() - 8) * std::sqrt(mean));
    if (Verdict accurate = is_accurate(k, mean); !accurate.passed()) return accurate;
  }
  return verdict(true, "accurate", "");
}

Verdict accurate_at_small_counts(Seed /*seed*/) {
  for (const double mean : {10.0, 25.5, 100.0, 1e6, 1e15}) {
    for (int k = 0; k <= 35; ++k) {
      if (Verdict accurate = is_accurate(k, mean); !accurate.passed()) return accurate;
    }
  }
  return verdict(true, "accurate", "");
}

}  // namespace

std::vector<Check> checks() {
  return {{"at ordinary means, the variance equals the mean", 3,
           [](Seed seed) { return variance_is_mean(seed, {10, 1000, 1'000'000}); }},
          {"at a huge mean, the variance equals the mean", 1,
           [](Seed seed) { return variance_is_mean(seed, {1'000'000'000'000'000}); }},
          {"the probabilities near the mean are accurate", 2, accurate_near_mean},
          {"the probabilities of small counts are accurate", 3, accurate_at_small_counts}};
}

}  // namespace course
