// One block runs one Markov chain on a large lattice, so each thread visits many sites in a sweep.
// The risk is a number of sites that the threads can't share equally: a draw needs all of them.
#include <cmath>
#include <stdexcept>

#include "large_lattice.hpp"
#include "steps/2_shared_generator.cuh"

namespace mtgp_shared {
namespace {

constexpr unsigned sites_per_colour = large_sites / 2;
static_assert(sites_per_colour % max_threads == 0, "every thread must draw equally often");

__host__ __device__ int first_spin(Start start, std::uint32_t word) {
  return start == Start::all_up || word < 0x80000000 ? 1 : -1;
}

// Offers a flip to site number i of one colour, and returns the energy of its four bonds.
__host__ __device__ int visit(int* lattice, unsigned colour, unsigned i, std::uint32_t word,
                              Thresholds thresholds) {
  const unsigned y = 2 * i / large_side;
  const unsigned x = 2 * i % large_side + (y + colour) % 2;  // every second site of the row
  const int neighbours = neighbour_sum(lattice, large_side, x, y);
  int& spin = lattice[y * large_side + x];
  if (accepts(2 * spin * neighbours, word, thresholds)) spin = -spin;
  return -spin * neighbours;
}

__global__ void run_chain(curandStateMtgp32* states, Chain chain, Thresholds thresholds, int* spins,
                          int* energies) {
  __shared__ int lattice[large_sites];
  SharedGenerator generator(states);
  for (unsigned i = threadIdx.x; i < large_sites; i += blockDim.x) {
    lattice[i] = first_spin(chain.start, generator.next());
  }
  __syncthreads();  // the first sweep reads the neighbours

  for (unsigned sweep = 0; sweep < chain.sweeps; ++sweep) {
    for (unsigned colour = 0; colour < 2; ++colour) {
      int energy = 0;
      for (unsigned i = threadIdx.x; i < sites_per_colour; i += blockDim.x) {
        energy += visit(lattice, colour, i, generator.next(), thresholds);
      }
      if (colour == 1) atomicAdd(&energies[sweep], energy);  // every bond has one such end
      __syncthreads();  // the other colour reads these spins next
    }
  }
  generator.store();

  for (unsigned i = threadIdx.x; i < large_sites; i += blockDim.x) spins[i] = lattice[i];
}

// A word lies below p * 2^32 with probability p.
Thresholds thresholds_of(Chain chain) {
  if (!(chain.temperature >= 0.1 && chain.temperature <= 100) || chain.sweeps == 0) {
    throw std::invalid_argument(
        "a chain takes a temperature from 0.1 to 100, and 1 or more sweeps");
  }
  return {static_cast<std::uint32_t>(std::exp(-4 / chain.temperature) * 0x1p32),
          static_cast<std::uint32_t>(std::exp(-8 / chain.temperature) * 0x1p32)};
}

std::vector<double> per_spin(const std::vector<int>& energies) {
  std::vector<double> result(energies.begin(), energies.end());
  for (double& energy : result) energy /= large_sites;
  return result;
}

}  // namespace

History run_chain_on_gpu(std::uint64_t seed, Chain chain) {
  const Thresholds thresholds = thresholds_of(chain);
  States states(seed, /*blocks=*/1);
  const DeviceArray<int> spins(large_sites), energies(std::vector<int>(chain.sweeps, 0));
  curandStateMtgp32* checked = states.for_launch<SharedGenerator>(1, max_threads);
  CUDA_LAUNCH(
      run_chain<<<1, max_threads>>>(checked, chain, thresholds, spins.data(), energies.data()));
  return {spins.to_host(), per_spin(energies.to_host())};
}

History run_chain_on_cpu(std::uint64_t seed, Chain chain, bool forget_store) {
  const Thresholds thresholds = thresholds_of(chain);
  SerialMtgp32 stored(seed, /*block=*/0);
  std::vector<int> spins(large_sites), energies(chain.sweeps, 0);
  for (int& spin : spins) spin = first_spin(chain.start, stored.next());

  for (unsigned sweep = 0; sweep < chain.sweeps; ++sweep) {
    SerialMtgp32 generator = stored;
    for (unsigned colour = 0; colour < 2; ++colour) {
      int energy = 0;
      for (unsigned i = 0; i < sites_per_colour; ++i) {
        energy += visit(spins.data(), colour, i, generator.next(), thresholds);
      }
      if (colour == 1) energies[sweep] = energy;
    }
    if (!forget_store) stored = generator;
  }
  return {spins, per_spin(energies)};
}

}  // namespace mtgp_shared
