// A number that is too small for its type still has a logarithm of a modest size. So stay in
// logarithms, and leave them only for a ratio, which is of a modest size again.
#include <cmath>

#include "word_source.hpp"

// A gamma value for a shape of 1 or more, by rejection. The method is from Marsaglia and Tsang, "A
// simple method for generating gamma variables" (2000). Leave it as it is.
double large_gamma(course::WordSource& source, double shape) {
  const double d = shape - 1.0 / 3;
  while (true) {
    const double z = source.normal(), v = std::pow(1 + z / std::sqrt(9 * d), 3);
    if (v > 0 && std::log(source.uniform()) < z * z / 2 + d * (1 - v + std::log(v))) return d * v;
  }
}

// The logarithm of a gamma value.
float log_of_gamma(course::WordSource& source, double shape) {
  const double large = large_gamma(source, shape + 1);
  return static_cast<float>(std::log(large) + std::log(source.uniform()) / shape);
}

// A beta value, from 0 to 1.
float beta(course::WordSource& source, double shape_x, double shape_y) {
  const float log_x = log_of_gamma(source, shape_x);
  const float log_y = log_of_gamma(source, shape_y);
  // This is x / (x + y). An exponential of 0 or infinity gives 1 or 0, and never NaN.
  return 1 / (1 + std::exp(log_y - log_x));
}
