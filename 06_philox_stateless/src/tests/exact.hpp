// Box-Muller in long double, from the rounded uniform and the quantised angle.
#pragma once

#include <cmath>
#include <limits>

#include "gpurand/detail/ieee.hpp"

template <class T>
long double exact_radius(gpurand::detail::word_for<T> word) {
  const T step = std::ldexp(T{1}, -8 * static_cast<int>(sizeof word));
  const long double u = std::fma(static_cast<T>(word), step, step / 2);
  return std::sqrt(-2 * std::log(u));
}

template <class T>
long double exact_angle(gpurand::detail::word_for<T> word) {
  const auto steps = decltype(word){1} << (std::numeric_limits<T>::digits - 1);
  const auto top_bit = static_cast<long double>(word >> (8 * sizeof word - 1));
  return std::acos(-1.0L) *
         (static_cast<long double>(word % steps) / static_cast<long double>(steps) - 0.5L +
          top_bit);
}
