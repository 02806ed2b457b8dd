// Three statistical tests, from the weakest to the sharpest. The chi-square tests follow Knuth's
// "Seminumerical Algorithms", section 3.3, and the rank test is Marsaglia's. A test can only ever
// find a fault. Passing all three does not make a generator good.
#include "judge.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <numeric>

namespace host_thrust {
namespace {

// The chance that a chi-square is x or more. It starts from the closed form for 0 or 1 degrees of
// freedom, and each term adds two more.
double chi_square_tail(double x, std::size_t degrees_of_freedom) {
  if (x <= 0) return 1;
  double chance = degrees_of_freedom % 2 == 1 ? std::erfc(std::sqrt(x / 2)) : 0;
  for (std::size_t k = degrees_of_freedom % 2; k < degrees_of_freedom; k += 2) {
    const double half = static_cast<double>(k) / 2;
    chance += std::exp(half * std::log(x / 2) - x / 2 - std::lgamma(half + 1));
  }
  return std::min(chance, 1.0);
}

using Row = std::bitset<rank_test_side>;

// Gaussian elimination, with XOR in the place of subtraction.
unsigned rank_of(std::vector<Row> rows) {
  unsigned rank = 0;
  for (unsigned column = 0; column < rank_test_side; ++column) {
    const auto unused = rows.begin() + rank;
    const auto pivot = std::find_if(unused, rows.end(), [&](const Row& r) { return r[column]; });
    if (pivot == rows.end()) continue;
    std::iter_swap(unused, pivot);
    for (auto row = unused + 1; row != rows.end(); ++row) {
      if ((*row)[column]) *row ^= *unused;
    }
    ++rank;
  }
  return rank;
}

// The chance that the rank of a large random square of bits falls short of its side by exactly
// `missing`: 0.289 for 0, 0.578 for 1, 0.128 for 2, and then ever less.
double chance_of_missing(int missing) {
  double chance = std::exp2(-missing * missing);
  for (int i = 1; i <= 64; ++i) {
    const double factor = 1 - std::exp2(-i);
    chance = i <= missing ? chance / factor : chance * factor;
  }
  return chance;
}

}  // namespace

// [chi_square]
Finding chi_square_test(const std::vector<unsigned>& counts) {
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  const double expected = total / static_cast<double>(counts.size());
  double chi_square = 0;
  for (const unsigned count : counts) {
    chi_square += (count - expected) * (count - expected) / expected;
  }
  return {chi_square, chi_square_tail(chi_square, counts.size() - 1)};
}
// [/chi_square]

Finding dice_test(const Suspect& suspect) {
  std::vector<unsigned> faces(6);
  for (int roll = 0; roll < 60'000; ++roll) ++faces[suspect.roll(6)];
  return chi_square_test(faces);
}

Finding cube_test(const Suspect& suspect) {
  constexpr unsigned side = 16, cells = side * side * side, points_per_cell = 50;
  std::vector<unsigned> counts(cells);
  for (unsigned point = 0; point < cells * points_per_cell; ++point) {
    const unsigned x = suspect.roll(side), y = suspect.roll(side), z = suspect.roll(side);
    ++counts[(x * side + y) * side + z];
  }
  return chi_square_test(counts);
}

Finding rank_test(const Suspect& suspect) {
  std::vector<Row> rows(rank_test_side);
  for (Row& row : rows) {
    for (unsigned column = 0; column < rank_test_side; ++column) {
      row[column] = suspect.next_word() % 2 == 1;
    }
  }
  const unsigned rank = rank_of(rows);
  double p_value = 0;
  for (unsigned lower = 0; lower <= rank; ++lower) {
    p_value += chance_of_missing(static_cast<int>(rank_test_side - lower));
  }
  return {static_cast<double>(rank), std::min(p_value, 1.0)};
}

}  // namespace host_thrust
