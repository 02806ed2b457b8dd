// From sums of energies to an estimate with an error bar, the same for the CPU and the GPU.
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "ising.hpp"
#include "large_lattice.hpp"

namespace mtgp_shared {

std::vector<double> energies_per_spin(const std::vector<std::int64_t>& sums, std::uint64_t sweeps) {
  if (sweeps == 0) throw std::invalid_argument("0 sweeps have no mean energy: run 1 or more");
  std::vector<double> energies(sums.size() / sites);
  for (std::size_t replica = 0; replica < energies.size(); ++replica) {
    const std::int64_t* first = &sums[replica * sites];
    const std::int64_t total = std::accumulate(first, first + sites, std::int64_t{0});
    energies[replica] = static_cast<double>(total) / static_cast<double>(sweeps) / sites;
  }
  return energies;
}

Estimate estimate_over_replicas(const std::vector<double>& energies) {
  if (energies.size() < 2) throw std::invalid_argument("an error bar needs 2 replicas or more");
  const auto n = static_cast<double>(energies.size());
  const double mean = std::accumulate(energies.begin(), energies.end(), 0.0) / n;
  double squares = 0;
  for (const double energy : energies) squares += (energy - mean) * (energy - mean);
  return {mean, std::sqrt(squares / (n - 1) / n)};
}

// The first fifth of the sweeps still remember the start, and are left out. Each sweep resembles
// the last, so the rest are averaged in long stretches, which are as good as independent replicas.
Estimate settled_energy(const History& history) {
  constexpr std::size_t stretches = 32;
  const std::size_t length = history.energies.size() * 4 / 5 / stretches;
  if (length == 0) throw std::invalid_argument("a settled energy needs 40 sweeps or more");
  const std::size_t first = history.energies.size() - stretches * length;
  std::vector<double> means(stretches, 0.0);
  for (std::size_t i = 0; i < stretches * length; ++i) {
    means[i / length] += history.energies[first + i] / static_cast<double>(length);
  }
  return estimate_over_replicas(means);
}

// Onsager's formula holds an elliptic integral, which Gauss's arithmetic-geometric mean gives.
double onsager_energy(double temperature) {
  const double t = std::tanh(2 / temperature), modulus = 2 * t * t - 1;
  double arithmetic = 1, geometric = std::abs(modulus);
  for (int step = 0; step < 20; ++step) {
    const double product = arithmetic * geometric;
    arithmetic = (arithmetic + geometric) / 2;
    geometric = std::sqrt(product);
  }
  return -(1 + modulus / arithmetic) / t;
}

}  // namespace mtgp_shared
