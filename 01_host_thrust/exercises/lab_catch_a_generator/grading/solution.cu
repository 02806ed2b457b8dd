// Two tests that count repeats, and a battery made of them. Each count follows Poisson's law if the
// generator is sound, so one function turns any of them into a p-value.
#include <algorithm>
#include <cmath>

#include "lab.hpp"

std::uint64_t next_cell(Generator& generator, Grid grid) {
  std::uint64_t cell = 0;
  for (int i = 0; i < grid.words; ++i) {
    const std::uint32_t word = generator() << grid.skip;  // the skipped bits fall off the top
    cell = cell << grid.bits | word >> (32 - grid.bits);
  }
  return cell;
}

std::size_t count_repeats(std::vector<std::uint64_t> values) {
  std::sort(values.begin(), values.end());
  std::size_t repeats = 0;
  for (std::size_t i = 1; i < values.size(); ++i) repeats += values[i] == values[i - 1];
  return repeats;
}

// Through logarithms, since the power and the factorial each overflow long before their ratio.
double poisson_chance(std::size_t count, double mean) {
  const auto k = static_cast<double>(count);
  return std::exp(k * std::log(mean) - mean - std::lgamma(k + 1));
}

double p_value(Result result) {
  double at_most = 0, at_least = 0;
  for (std::size_t k = 0; k <= result.count; ++k) at_most += poisson_chance(k, result.mean);
  // Summed, because 1 - at_most can't tell 1e-20 from 0. Further terms are too small to matter.
  const std::size_t last = result.count + static_cast<std::size_t>(2 * result.mean) + 100;
  for (std::size_t k = result.count; k <= last; ++k) at_least += poisson_chance(k, result.mean);
  return std::min(1.0, 2 * std::min(at_most, at_least));
}

std::vector<std::uint64_t> draw_cells(Generator& generator, Grid grid, std::size_t n) {
  std::vector<std::uint64_t> cells(n);
  for (std::uint64_t& cell : cells) cell = next_cell(generator, grid);
  return cells;
}

double cells_in(Grid grid) { return std::pow(2.0, grid.words * grid.bits); }

Result collision_test(Generator& generator, Grid grid, std::size_t n) {
  return {count_repeats(draw_cells(generator, grid, n)), std::pow(n, 2) / (2 * cells_in(grid))};
}

Result birthday_test(Generator& generator, Grid grid, std::size_t n) {
  std::vector<std::uint64_t> days = draw_cells(generator, grid, n), spacings;
  std::sort(days.begin(), days.end());
  for (std::size_t i = 1; i < n; ++i) spacings.push_back(days[i] - days[i - 1]);
  return {count_repeats(spacings), std::pow(n, 3) / (4 * cells_in(grid))};
}

// Bonferroni's rule, which holds even if the tests depend on each other.
double p_value_of_all(const std::vector<double>& p_values) {
  const double smallest = *std::min_element(p_values.begin(), p_values.end());
  return std::min(1.0, smallest * static_cast<double>(p_values.size()));
}

// A test sees only the bits that its grid takes, and only patterns among the words of one cell.
double judge(Generator& generator) {
  return p_value_of_all({
      p_value(collision_test(generator, {1, 20, 0}, 8192)),  // too few repeats, or too many
      p_value(collision_test(generator, {3, 7, 0}, 8192)),   // three words in a row
      p_value(collision_test(generator, {3, 7, 25}, 8192)),  // the low bits
      p_value(birthday_test(generator, {2, 20, 0}, 16384)),  // a lattice
  });
}
