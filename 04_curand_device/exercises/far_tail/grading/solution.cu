// Rejection is only as quick as its proposal is close. So choose the proposal by the interval, as
// in Robert, "Simulation of truncated normal variables" (1995).
#include <cmath>

#include "word_source.hpp"

// A normal value of mean 0 and deviation 1, given that it lies from low to high. 0 <= low < high.
double truncated_normal(course::WordSource& source, double low, double high) {
  const double rate = (low + std::sqrt(low * low + 4)) / 2;  // of the exponential that fits best

  if ((high - low) * rate < 1) {  // so narrow that the curve is nearly flat
    while (true) {
      const double x = low + (high - low) * source.uniform();
      // One exponential of the difference: far out, each density alone is too small for a double.
      if (source.uniform() < std::exp((low * low - x * x) / 2)) return x;
    }
  }
  while (true) {
    const double x = low - std::log(source.uniform()) / rate;
    if (x <= high && source.uniform() < std::exp(-(x - rate) * (x - rate) / 2)) return x;
  }
}
