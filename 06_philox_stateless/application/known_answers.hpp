// What the trials, the random walks and the four shapes should give, for main.cpp and the tests.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "checks/statistics.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {

// It takes e uniform numbers on average for their sum to reach 1, with a variance of 3e - e^2.
inline course::Verdict takes_e_draws(const std::vector<std::uint32_t>& draws) {
  const double e = std::exp(1.0), n = static_cast<double>(draws.size());
  const double mean = std::accumulate(draws.begin(), draws.end(), 0.0) / n;
  return course::within_error_bar(mean, e, std::sqrt((3 * e - e * e) / n));
}

// The mean squared distance after k fair steps is k, and one walk's variance is 2k(k - 1).
inline course::Verdict spreads_as_a_fair_walk(const std::vector<int>& ends) {
  const double k = steps_of_a_walk, n = static_cast<double>(ends.size());
  double sum = 0;
  for (const int end : ends) sum += end * end;
  return course::within_error_bar(sum / n, k, std::sqrt(2 * k * (k - 1) / n));
}

inline constexpr std::array<double, faces> loaded_chances = {0.05, 0.10, 0.20, 0.10, 0.15, 0.40};

// The cumulative distribution function, or CDF: the share of values that are x or less.
inline double exact_share_up_to(Shape shape, double x) {
  if (shape == Shape::normal) return std::erfc(-x / std::sqrt(2.0)) / 2;
  if (x <= 0) return 0;
  if (shape == Shape::exponential) return 1 - std::exp(-x);
  if (shape == Shape::arch) return x < 1 ? x * x * (3 - 2 * x) : 1;
  double share = 0;
  for (unsigned face = 1; face <= faces && face <= x; ++face) share += loaded_chances[face - 1];
  return share;
}

// The largest gap between the values' CDF and the exact one, from x = -4 to 8. The limit is the
// Dvoretzky-Kiefer-Wolfowitz bound, which holds for a die as it does for a smooth curve.
inline course::Verdict has_shape(Shape shape, const std::vector<float>& values) {
  const auto n = static_cast<double>(values.size());
  double gap = 0;
  for (int sixteenths = -4 * 16; sixteenths <= 8 * 16; ++sixteenths) {
    const float x = static_cast<float>(sixteenths) / 16;
    const auto count = std::count_if(values.begin(), values.end(), [x](float v) { return v <= x; });
    gap = std::max(gap, std::abs(static_cast<double>(count) / n - exact_share_up_to(shape, x)));
  }
  const double limit = std::sqrt(std::log(2 / course::false_alarm_rate) / (2 * n));
  return course::verdict(!values.empty() && gap <= limit,
                         course::format("a gap of %.2f%%", 100 * gap),
                         course::format("at most %.2f%%", 100 * limit));
}

}  // namespace philox_stateless
