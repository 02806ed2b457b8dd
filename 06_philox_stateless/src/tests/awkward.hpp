// Awkward parameters for any distribution. Many of them are invalid.
#pragma once

#include <tuple>

#include "gpurand/distributions.hpp"

// Zeros, subnormals, the limits, both sides of the switches, infinities and NaN. Few are negative.
template <class T>
GPURAND_INLINE T awkward_real(gpurand::quick_engine& random) {
  using namespace gpurand::detail;
  const T numbers[] = {0,
                       bit_cast<T>(word_for<T>{1}),
                       bit_cast<T>(mantissa_mask<T> / 3),
                       bit_cast<T>(mantissa_mask<T> + 1),
                       T(1e-30),
                       T(1e-8),
                       T(0.02),
                       T(0.3),
                       T(0.5),
                       next_below(T{1}),
                       1,
                       T(1.5),
                       T(9.9),
                       10,
                       96,
                       T(1e4),
                       T(4e9),
                       T(1e19),
                       gpurand::truncated_normal<T>::largest,
                       bit_cast<T>(exponent_mask<T> - 1),
                       bit_cast<T>(exponent_mask<T>),
                       not_a_number<T>()};
  const T number = numbers[random() % (sizeof numbers / sizeof(T))];
  return random() % 4 == 0 ? multiply(number, T{-1}) : number;
}

template <class T>
GPURAND_INLINE T awkward_number(gpurand::quick_engine& random) {
  if constexpr (std::is_floating_point_v<T>) {
    return awkward_real<T>(random);
  } else {
    using gpurand::detail::is_less;
    const double x = awkward_real<double>(random);
    const bool fits = is_less(-1e18, x) && is_less(x, 1e18);
    return static_cast<T>(fits ? static_cast<std::int64_t>(x) : INT64_MAX);
  }
}

// Set number `item` of such parameters. `Made` is their distribution, or a tuple to hold them.
template <class Made, class... T>
GPURAND_INLINE Made awkward(std::uint64_t item, gpurand::detail::types<T...> /*parameters*/) {
  gpurand::quick_engine random(3, 4, item);
  return Made{awkward_number<T>(random)...};  // braces fix the order of the draws
}

template <class... T>
std::tuple<T...> awkward_tuple(std::uint64_t item, gpurand::detail::types<T...> parameters) {
  return awkward<std::tuple<T...>>(item, parameters);
}
