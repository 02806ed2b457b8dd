// The Ising model on a lattice that is large enough to look at, at any temperature. Each sweep
// makes a new lattice from the last one and from random words. Such a sequence is called a Markov
// chain.
#pragma once

#include <cstdint>
#include <vector>

#include "ising.hpp"

namespace mtgp_shared {

inline constexpr unsigned large_side = 96;  // with a generator, that fits 48 kB of shared memory
inline constexpr unsigned large_sites = large_side * large_side;

// 2 / ln(1 + sqrt(2)). Below it most spins agree, and above it they don't.
inline constexpr double critical_temperature = 2.269185314213022;

enum class Start { all_up, random };

struct Chain {
  double temperature;  // from 0.1 to 100
  Start start;
  unsigned sweeps;  // 1 or more
};

struct History {
  std::vector<int> spins;        // after the last sweep, row by row
  std::vector<double> energies;  // per spin, after each sweep
};

// The two agree exactly. With forget_store every sweep gets the same words, as when a kernel is
// launched once a sweep and never stores its generator.
History run_chain_on_gpu(std::uint64_t seed, Chain chain);
History run_chain_on_cpu(std::uint64_t seed, Chain chain, bool forget_store = false);

// ising_estimate.cpp: the mean energy per spin, once the chain has forgotten its start. It takes
// 40 sweeps or more, and an honest error bar takes over 1,000, away from the critical temperature.
Estimate settled_energy(const History& history);
// Onsager's exact answer, for an infinite lattice.
double onsager_energy(double temperature);

}  // namespace mtgp_shared
