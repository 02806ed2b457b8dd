// Builds the table from which shapes.cu rolls a loaded die. Picture the chances as columns whose
// mean height is 1, and level them by moving pieces from tall columns to short ones. Sorting at
// each move suits a die; a table of thousands keeps one list of short columns and one of tall ones.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "philox_stateless.hpp"

namespace philox_stateless {
namespace {

// height[face] is that face's chance times the number of faces, so the mean height is 1.
AliasTable level_columns(std::array<double, faces> height) {
  AliasTable table{};
  std::vector<unsigned> unfinished = {0, 1, 2, 3, 4, 5};
  const auto taller = [&](unsigned a, unsigned b) { return height[a] > height[b]; };
  while (!unfinished.empty()) {
    std::sort(unfinished.begin(), unfinished.end(), taller);
    const unsigned tallest = unfinished.front(), shortest = unfinished.back();
    // Top the shortest column up to 1 with a piece of the tallest. That finishes the shortest.
    table.own_share[shortest] = static_cast<float>(height[shortest]);
    table.alias[shortest] = tallest;
    height[tallest] -= 1 - height[shortest];
    unfinished.pop_back();
  }
  return table;
}

}  // namespace

AliasTable make_alias_table(std::array<double, faces> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!std::isfinite(total) || total <= 0 ||
      *std::min_element(weights.begin(), weights.end()) < 0) {
    throw std::invalid_argument("weights must be 0 or more, with a finite sum above 0");
  }
  for (double& weight : weights) weight = weight / total * faces;
  return level_columns(weights);
}

}  // namespace philox_stateless
