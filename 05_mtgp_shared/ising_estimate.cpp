// From sums of energies to an estimate with an error bar, the same for the CPU and the GPU.
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "ising.hpp"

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

}  // namespace mtgp_shared
