// What the checker and your simulation agree on. README.md has the task.
#pragma once

#include <cstdint>

struct Town {
  std::uint64_t seed;
  std::uint32_t shops;
  float arrive;  // the chance that a customer comes to a shop, in each minute
  float serve;   // the chance that a shop is ready to serve one, in each minute
};

struct LaunchShape {
  unsigned blocks;
  unsigned threads;  // of each block: a multiple of 32, and at most 1,024
};

struct Estimate {
  double mean;
  double error;  // the standard error of that mean
};

// Plays the minutes from `from` up to, but without, `to`. `queues` is in the GPU's memory. It comes
// in with the length of each shop's queue, and goes out with the new lengths. Returns their mean.
Estimate simulate(Town town, std::uint32_t* queues, std::uint32_t from, std::uint32_t to,
                  LaunchShape shape);
