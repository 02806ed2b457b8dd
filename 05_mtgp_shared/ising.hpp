// The 16 x 16 periodic Ising model at its critical point, by Metropolis sweeps over a checkerboard.
// A block holds one replica and a thread one site, which takes one word a sweep. All the
// arithmetic is in integers, so the CPU and the GPU agree exactly.
#pragma once

#include <cstdint>
#include <vector>

#include "mtgp_shared.hpp"

namespace mtgp_shared {

inline constexpr unsigned side = 16;
inline constexpr unsigned sites = side * side;

// From Kaufman's solution for a finite lattice, at beta = ln(1 + sqrt(2)) / 2.
inline constexpr double exact_energy_per_spin = -1.453065;

// A flip that costs energy E is accepted with probability exp(-beta E). E is 4 or 8, and at this
// beta exp(-4 beta) is 3 - 2 sqrt(2).
inline constexpr double accept_4 = 3 - 2 * 1.4142135623730951;
inline constexpr auto threshold_4 = static_cast<std::uint32_t>(accept_4 * 0x1p32);
inline constexpr auto threshold_8 = static_cast<std::uint32_t>(accept_4 * accept_4 * 0x1p32);

__host__ __device__ inline bool accepts(int energy_cost, std::uint32_t word) {
  return energy_cost <= 0 || word < (energy_cost == 4 ? threshold_4 : threshold_8);
}

// ising.cu. Every replica starts with all its spins up.
template <class Generator>
class Ising {
 public:
  explicit Ising(std::uint64_t seed, unsigned replicas = max_blocks);
  void run(std::uint64_t sweeps, cudaStream_t cuda_stream = nullptr);  // in one launch
  // Each replica's mean energy per spin over the sweeps since the last call. Waits for the GPU.
  std::vector<double> take_energies();
  std::size_t state_bytes() const { return states_.state_bytes(); }

 private:
  States states_;
  DeviceArray<int> spins_;
  DeviceArray<std::int64_t> energy_sums_;  // one for each site
  std::uint64_t sweeps_ = 0;
};

// ising_reference.cpp: the same on the CPU.
class IsingReference {
 public:
  explicit IsingReference(std::uint64_t seed, unsigned replicas = max_blocks);
  void run(std::uint64_t sweeps);
  std::vector<double> take_energies();

 private:
  std::vector<SerialMtgp32> generators_;
  std::vector<int> spins_;
  std::vector<std::int64_t> energy_sums_;
  std::uint64_t sweeps_ = 0;
};

// ising_estimate.cpp: each replica's mean, from its sites' sums over `sweeps` sweeps.
std::vector<double> energies_per_spin(const std::vector<std::int64_t>& sums, std::uint64_t sweeps);

// Successive sweeps are correlated and replicas are not, so the error bar comes from the replicas.
struct Estimate {
  double mean, standard_error;
};
Estimate estimate_over_replicas(const std::vector<double>& energies);

}  // namespace mtgp_shared
