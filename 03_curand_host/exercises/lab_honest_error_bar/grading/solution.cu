// Three ways to estimate an integral. Each has an error bar that comes from its own samples, and
// each bar is honest only because the samples that it compares are independent.
#include <cmath>
#include <cstddef>

#include "lab.hpp"

// Two passes. The mean square less the squared mean would lose a small spread in rounding.
Estimate summarise(const std::vector<double>& samples) {
  const auto n = static_cast<double>(samples.size());
  double sum = 0, squares = 0;
  for (const double sample : samples) sum += sample;
  const double mean = sum / n;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  return {mean, std::sqrt(squares / (n - 1) / n)};
}

// The width goes into every sample, and so into the error bar as well as the value.
Estimate plain(const Function& f, double a, double b, const Uniforms& uniforms) {
  std::vector<double> samples;
  for (const double u : uniforms) samples.push_back((b - a) * f(a + (b - a) * u));
  return summarise(samples);
}

double coverage(const std::vector<Estimate>& estimates, double truth, double bars) {
  double hits = 0;
  for (const Estimate& estimate : estimates) {
    if (std::abs(estimate.value - truth) <= bars * estimate.error) ++hits;
  }
  return hits / static_cast<double>(estimates.size());
}

// The point x = -scale * log(u) has the density exp(-x / scale) / scale, which is u / scale.
double weighted_sample(const Function& f, double scale, double u) {
  return f(-scale * std::log(u)) * scale / u;
}

Estimate importance(const Function& f, double scale, const Uniforms& uniforms) {
  std::vector<double> samples;
  for (const double u : uniforms) samples.push_back(weighted_sample(f, scale, u));
  return summarise(samples);
}

// Near the mean of the curve itself, which is 3.8.
double planck_scale() { return 4; }

// Strata differ from each other by design, and that is no error. Only the difference between the
// two samples of one stratum is chance.
Estimate stratified(const Function& f, const Uniforms& uniforms) {
  const double strata = static_cast<double>(uniforms.size()) / 2;
  double sum = 0, variance = 0;
  for (std::size_t i = 0; i < uniforms.size(); i += 2) {
    const double stratum = static_cast<double>(i) / 2;
    const double first = f((stratum + uniforms[i]) / strata);
    const double second = f((stratum + uniforms[i + 1]) / strata);
    sum += (first + second) / 2;
    variance += (first - second) * (first - second) / 4;
  }
  return {sum / strata, std::sqrt(variance) / strata};
}

// A weighted sample is a function of u, whose integral from 0 to 1 is the one that we want.
Estimate best(const Function& f, const Uniforms& uniforms) {
  return stratified([&](double u) { return weighted_sample(f, planck_scale(), u); }, uniforms);
}
