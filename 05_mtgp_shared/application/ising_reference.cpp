// The Ising sweeps on the CPU, a replica and a site at a time.
#include <algorithm>
#include <array>

#include "ising.hpp"

namespace mtgp_shared {
namespace {

int& at(int* lattice, unsigned x, unsigned y) { return lattice[y % side * side + x % side]; }

void sweep(int* lattice, SerialMtgp32& generator) {
  std::array<std::uint32_t, sites> words{};
  for (std::uint32_t& word : words) word = generator.next();
  for (unsigned colour = 0; colour < 2; ++colour) {
    for (unsigned y = 0; y < side; ++y) {
      for (unsigned x = (y + colour) % 2; x < side; x += 2) {
        const int neighbours = neighbour_sum(lattice, side, x, y);
        int& spin = at(lattice, x, y);
        if (accepts(2 * spin * neighbours, words[y * side + x])) spin = -spin;
      }
    }
  }
}

// Each site takes the bonds to its right and below it.
void add_energy(int* lattice, std::int64_t* sums) {
  for (unsigned y = 0; y < side; ++y) {
    for (unsigned x = 0; x < side; ++x) {
      sums[y * side + x] -= at(lattice, x, y) * (at(lattice, x + 1, y) + at(lattice, x, y + 1));
    }
  }
}

}  // namespace

IsingReference::IsingReference(std::uint64_t seed, unsigned replicas)
    : spins_(require_blocks(replicas) * sites, 1), energy_sums_(spins_.size()) {
  generators_.reserve(replicas);
  for (unsigned replica = 0; replica < replicas; ++replica) generators_.emplace_back(seed, replica);
}

void IsingReference::run(std::uint64_t sweeps) {
  for (std::size_t replica = 0; replica < generators_.size(); ++replica) {
    int* lattice = &spins_[replica * sites];
    for (std::uint64_t done = 0; done < sweeps; ++done) {
      sweep(lattice, generators_[replica]);
      add_energy(lattice, &energy_sums_[replica * sites]);
    }
  }
  sweeps_ += sweeps;
}

std::vector<double> IsingReference::take_energies() {
  std::vector<double> energies = energies_per_spin(energy_sums_, sweeps_);
  std::fill(energy_sums_.begin(), energy_sums_.end(), 0);
  sweeps_ = 0;
  return energies;
}

}  // namespace mtgp_shared
