// Lesson 05's application: the Ising model of a magnet. Each site of a square lattice holds a spin
// of 1 or -1. Two neighbours have energy -1 if they agree, and 1 if not. A sweep offers every spin
// a flip, first on the black squares of a chessboard and then on the white, so that no two
// neighbours change at once. All the arithmetic is in integers, so the CPU and the GPU agree
// exactly.
#pragma once

#include <cstdint>
#include <vector>

#include "mtgp_shared.hpp"

namespace mtgp_shared {

// The small lattice has one site for each thread of a block, and is at the critical temperature.
inline constexpr unsigned side = 16;
inline constexpr unsigned sites = side * side;

// From Kaufman's solution for a finite lattice.
inline constexpr double exact_energy_per_spin = -1.453065;

// At the critical temperature T, exp(-4 / T) is 3 - 2 sqrt(2).
inline constexpr double accept_4 = 3 - 2 * 1.4142135623730951;
inline constexpr auto threshold_4 = static_cast<std::uint32_t>(accept_4 * 0x1p32);
inline constexpr auto threshold_8 = static_cast<std::uint32_t>(accept_4 * accept_4 * 0x1p32);

// Metropolis's rule. A flip that costs no energy is always accepted. Any other costs 4 or 8, and is
// accepted with probability exp(-cost / temperature): that is, if a random word is small enough.
struct Thresholds {
  std::uint32_t cost_4, cost_8;  // those two probabilities, times 2^32
};

__host__ __device__ inline bool accepts(int energy_cost, std::uint32_t word,
                                        Thresholds thresholds) {
  return energy_cost <= 0 || word < (energy_cost == 4 ? thresholds.cost_4 : thresholds.cost_8);
}

// The same at the critical temperature.
__host__ __device__ inline bool accepts(int energy_cost, std::uint32_t word) {
  return accepts(energy_cost, word, {threshold_4, threshold_8});
}

// The lattice wraps round at its edges, so every site has four neighbours. Flipping a spin costs
// 2 * spin * neighbour_sum.
__host__ __device__ inline int neighbour_sum(const int* lattice, unsigned width, unsigned x,
                                             unsigned y) {
  const unsigned left = (x + width - 1) % width, right = (x + 1) % width;
  const unsigned above = (y + width - 1) % width, below = (y + 1) % width;
  return lattice[y * width + left] + lattice[y * width + right] + lattice[above * width + x] +
         lattice[below * width + x];
}

// ising.cu. Each block runs a replica: a lattice of its own, which starts with all its spins up.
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
