// The exact law of a queue that starts empty, worked out with no random numbers.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "capstone.hpp"

struct Law {
  std::vector<double> chances;  // of each length, from 0 up
  double mean = 0, deviation = 0;

  Law(Town town, std::uint32_t minutes) : chances{1} {
    const double grows = town.arrive * (1.0 - town.serve);
    const double shrinks = town.serve * (1.0 - town.arrive);
    for (std::uint32_t minute = 0; minute < minutes; ++minute) {
      std::vector<double> next(chances.size() + 1);
      for (std::size_t length = 0; length < chances.size(); ++length) {
        next[length + 1] += chances[length] * grows;
        next[length == 0 ? 0 : length - 1] += chances[length] * shrinks;
        next[length] += chances[length] * (1 - grows - shrinks);
      }
      chances = next;
    }
    double squares = 0, length = 0;
    for (const double chance : chances) {
      mean += chance * length;
      squares += chance * length * length;
      ++length;
    }
    deviation = std::sqrt(squares - mean * mean);
  }
};
