// The slab's answer without random numbers. The light is followed as a whole, one generation of
// collisions after another, through thin cells.
#pragma once

#include <cmath>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "lab.hpp"

struct Shares {
  double reflected = 0, transmitted = 0;
  std::vector<double> absorbed = std::vector<double>(layers);
};

inline Shares slab_theory(Slab slab) {
  constexpr int cells = 10 * layers, directions = 200;
  const double width = double{slab.thickness} / cells;

  // Of the light scattered in the middle of a cell, this share passes k more cells on one side.
  std::vector<double> passes(cells), collisions(cells);
  for (int k = 0; k < cells; ++k) {
    for (int d = 0; d < directions; ++d) {
      const double mu = (d + 0.5) / directions;
      passes[k] += std::exp(-(k + 0.5) * width / mu) / (2 * directions);
    }
    collisions[k] = std::exp(-k * width) - std::exp(-(k + 1) * width);
  }

  Shares shares;
  shares.transmitted = std::exp(-double{slab.thickness});
  while (std::accumulate(collisions.begin(), collisions.end(), 0.0) > 1e-6) {
    std::vector<double> next(cells);
    for (int from = 0; from < cells; ++from) {
      const double scattered = slab.albedo * collisions[from];
      shares.absorbed[from * layers / cells] += collisions[from] - scattered;
      shares.reflected += scattered * passes[from];
      shares.transmitted += scattered * passes[cells - 1 - from];
      for (int to = 0; to < cells; ++to) {
        const int k = std::abs(to - from);
        next[to] += scattered * (k == 0 ? 1 - 2 * passes[0] : passes[k - 1] - passes[k]);
      }
    }
    collisions = next;
  }
  return shares;
}
