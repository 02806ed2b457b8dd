// Transformed rejection is exact if its weights are right, its hat lies above them, and its squeeze
// below. These tests see faults that no number of draws would.
#include <algorithm>

#include "own_tests.hpp"

using namespace gpurand::detail;

namespace {

struct Worst {
  double weight_error = 0;  // relative, within five deviations of the mean
  double over_hat = 0, squeeze_over = 0;
};

// The slope of a candidate against its uniform, where the candidate is `distance` from c.
double slope_at(const hat& h, double distance) {
  const double sum = 2.0 * h.a + 0.5 * h.b + distance;
  const double u = distance / (sum + std::sqrt(sum * sum - 2.0 * h.b * distance));
  return h.a / ((0.5 - u) * (0.5 - u)) + h.b;
}

// log_p(k) is the C library's logarithm of a probability, plus any constant.
template <class Law, class LogP>
void measure(const Law& law, const hat& h, double stddev, LogP log_p, Worst& worst) {
  const double mode = std::floor(h.c), stride = std::ceil(stddev / 20);
  const long double constant = law.log_weight(mode) - log_p(mode);
  const double squeezed = (2 * h.a / 0.07 + h.b) * 0.43;  // the distance at which |u| is 0.43
  for (int step = -160; step <= 160; ++step) {
    const double k = mode + step * stride;
    if (k < 0 || k > h.last) continue;
    const double share = std::exp(static_cast<double>(log_p(k) + constant)) / h.height;
    const double nearest = std::max({k - h.c, h.c - k - 1, 0.0});
    const double farthest = std::max(k + 1 - h.c, h.c - k);
    worst.over_hat = std::max(worst.over_hat, share * slope_at(h, farthest));
    if (nearest <= squeezed) {
      worst.squeeze_over = std::max(worst.squeeze_over, h.v_r / (share * slope_at(h, nearest)));
    }
    if (std::abs(k - mode) <= 5 * stddev) {
      const double used = gpurand::math::exp(law.log_weight(k)) / double{h.height};
      const double error = std::abs(used / share - 1);
      worst.weight_error = std::isnan(error) ? 1 : std::max(worst.weight_error, error);
    }
  }
}

// Means from `least` to `most`, close together at the start, where the hat is tightest.
std::vector<double> means(double least, double most, int count) {
  std::vector<double> all;
  for (int i = 0; i <= count; ++i)
    all.push_back(least * std::pow(most / least, std::pow(1.0 * i / count, 2)));
  return all;
}

Worst worst_of_poissons(double shift) {
  Worst worst;
  for (const double mean : means(10, largest_count_parameter, 5000)) {
    const poisson_law law{mean};
    hat h = law.make_hat();
    h.c += shift;
    const long double log_mean = std::log(static_cast<long double>(mean));
    const auto log_p = [=](long double k) { return k * log_mean - std::lgamma(k + 1); };
    measure(law, h, std::sqrt(mean), log_p, worst);
  }
  return worst;
}

void check_exact(const Worst& worst) {
  CHECK(worst.weight_error < 2e-5);
  CHECK(worst.over_hat <= 1);
  CHECK(worst.squeeze_over <= 1);
}

}  // namespace

TEST_CASE("the Poisson's weights are right, and lie between its squeeze and its hat") {
  check_exact(worst_of_poissons(0));
}

TEST_CASE("a Poisson's hat that is shifted by 0.43, and not 0.445, dips below the weights") {
  CHECK(worst_of_poissons(0.43 - 0.445).over_hat > 1.005);
}

TEST_CASE("the binomial's weights are right, and lie between its squeeze and its hat") {
  Worst worst;
  for (const double rough_p : {0.5, 0.37, 0.1, 1e-3, 1e-8}) {
    for (const double mean : means(10, largest_count_parameter * rough_p, 500)) {
      const double n = std::ceil(mean / rough_p), p = mean / n;
      const long double log_odds = std::log(p / (1.0L - p));
      const auto log_p = [=](long double k) {
        return k * log_odds - std::lgamma(k + 1) - std::lgamma(n - k + 1);
      };
      const binomial_law law{n, p};
      measure(law, law.make_hat(), std::sqrt(mean * (1 - p)), log_p, worst);
    }
  }
  check_exact(worst);
}
