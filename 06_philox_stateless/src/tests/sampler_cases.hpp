// The samplers at awkward parameters, made where they are drawn. The tests hold these values equal
// between compilers, and between CPU and GPU.
#pragma once

#include "quick_cases.hpp"

// Zeros, subnormals, the limits, both sides of the switches, infinities and NaN. Few are negative.
template <class T>
GPURAND_INLINE T awkward_number(gpurand::quick_engine& random) {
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

// Calls visit(sampler, low, high) for each sampler, with the range of its values.
template <class T, class Visit>
GPURAND_INLINE void visit_awkward_samplers(std::uint64_t item, Visit& visit) {
  gpurand::quick_engine random(3, 4, item);
  T p[4];
  for (T& parameter : p) parameter = awkward_number<T>(random);
  visit(gpurand::truncated_normal<T>(p[0], p[1], p[2], p[3]), p[2], p[3]);
  visit(gpurand::gamma<T>(p[0], p[1]), 0, HUGE_VAL);
  visit(gpurand::beta<T>(p[0], p[1]), 0, 1);
  if constexpr (sizeof(T) == 8) {
    using gpurand::detail::is_less;
    const std::int64_t trials =
        is_less(-1e18, p[1]) && is_less(p[1], 1e18) ? static_cast<std::int64_t>(p[1]) : INT64_MAX;
    visit(gpurand::poisson<>(p[0]), 0, p[0] + 10 * sqrt(fabs(p[0])) + 100);
    visit(gpurand::binomial<std::int64_t>(trials, p[0]), 0, static_cast<double>(trials));
  }
}

struct AwkwardDraws {
  gpurand::quick_engine random;
  Digest values;

  template <class Sampler>
  GPURAND_INLINE void operator()(const Sampler& sampler, double /*low*/, double /*high*/) {
    values.add(random.draw(sampler));
  }

  GPURAND_INLINE static std::uint64_t digest(unsigned item) {
    AwkwardDraws draws{{1, 2, item}, {}};
    visit_awkward_samplers<float>(item, draws);
    visit_awkward_samplers<double>(item, draws);
    return draws.values.hash;
  }
};
