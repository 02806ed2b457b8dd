// A rejection sampler is only as exact as its test. When that test is a small difference of huge
// terms, do the subtraction on paper, so that the program only meets small ones.
#include <cmath>

#include "word_source.hpp"

// The logarithm of the probability that a Poisson count is k. lgamma(k + 1) is ln(k!).
double log_probability(double k, double mean) {
  // Stirling's formula, below, is off by about 1 / (360 k^3), which is under 10^-6 from 16 on.
  if (k < 16) return k * std::log(mean) - mean - std::lgamma(k + 1);

  // The two terms that still cancel are the size of d, some 10^8, and no longer 10^16.
  constexpr double two_pi = 6.283185307179586;
  const double d = k - mean;
  return d - k * std::log1p(d / mean) - std::log(two_pi * k) / 2 - 1 / (12 * k);
}

// A Poisson count, for a mean of 10 or more. The method and its constants are from Hoermann, "The
// transformed rejection method for generating Poisson random variables" (1993). Leave it as it is.
double poisson(course::WordSource& source, double mean) {
  const double b = 0.931 + 2.53 * std::sqrt(mean), a = -0.059 + 0.02483 * b;
  const double scale = 1.1239 + 1.1328 / (b - 3.4);
  while (true) {
    const double u = source.uniform() - 0.5, to_edge = 0.5 - std::abs(u);
    const double k = std::floor((2 * a / to_edge + b) * u + mean + 0.43);
    const double ceiling = scale / (a / (to_edge * to_edge) + b);  // never below P(k)
    if (k >= 0 && std::log(source.uniform() * ceiling) <= log_probability(k, mean)) return k;
  }
}
