// A rounded normal has the mean and the variance of a Poisson count, but not its shape. A table of
// running sums is exact, and is cheap when many counts share one mean.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "word_source.hpp"

// Element k is the probability of a count of k or less.
std::vector<double> running_sums(double mean) {
  if (mean == 0) return {1};  // the formula below would take the logarithm of 0

  // Less than 10^-20 of the probability lies further out, which no uniform double could select.
  const double last = mean + 10 * std::sqrt(mean) + 20;
  std::vector<double> sums;
  double sum = 0;
  for (int k = 0; k <= last; ++k) {
    // In logarithms, because exp(-mean) alone is 0 in a double from a mean of 746.
    sum += std::exp(k * std::log(mean) - mean - std::lgamma(k + 1.0));
    sums.push_back(sum);
  }
  return sums;
}

// Writes n Poisson counts. `mean` is 0 to 10,000.
void fill_poisson(course::WordSource& source, double mean, int* out, std::size_t n) {
  const std::vector<double> sums = running_sums(mean);
  for (std::size_t i = 0; i < n; ++i) {
    const double u = source.uniform() * sums.back();  // rounding leaves the total a little off 1
    out[i] = static_cast<int>(std::upper_bound(sums.begin(), sums.end(), u) - sums.begin());
  }
}
