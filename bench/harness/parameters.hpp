// What the library's rows and its rivals' must agree on. bench/report/rivals/workloads.py has the
// same figures for the rivals in Python.
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

#include "array.hpp"
#include "checks/statistics.hpp"

namespace bench {

inline constexpr double poisson_mean = 10;
inline constexpr unsigned sobol_dimensions = 32;
inline constexpr std::size_t permutation_size = 100'000'000;

// 1, 2, ..., 1024.
inline std::vector<double> choice_weights() {
  std::vector<double> weights(1024);
  std::iota(weights.begin(), weights.end(), 1);
  return weights;
}

// Poisson means, log-uniform between these two, and independent of their neighbours.
inline constexpr double least_mixed_mean = 0.1, greatest_mixed_mean = 1000;
Array<double> mixed_means(Memory memory, std::size_t n);

// Each count, less its mean and over its standard deviation, must have mean 0 and variance 1.
course::Verdict has_poisson_moments(const course::Sample& counts, const std::vector<double>& means);

}  // namespace bench
