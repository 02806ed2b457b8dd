// Many Metropolis sweeps in one launch, with the lattice and the generator both in shared memory.
// Loading and storing them is paid once a launch, so the gain is lost where launches are short.
#include "ising.hpp"
#include "steps/generators.cuh"

namespace mtgp_shared {
namespace {

template <class Generator>
__global__ void sweep_lattices(curandStateMtgp32* states, std::uint64_t sweeps, int* spins,
                               std::int64_t* energy_sums) {
  __shared__ int lattice[sites];
  const unsigned x = threadIdx.x, y = threadIdx.y;
  const unsigned site = blockIdx.x * sites + thread_in_block();
  const unsigned own_colour = (x + y) % 2;  // of its square on the chessboard
  int spin = spins[site];
  lattice[y * side + x] = spin;
  __syncthreads();  // the first sweep reads the neighbours

  // [sweeps]
  Generator generator(states);
  std::int64_t energy = 0;
  for_each_draw(generator, sweeps, [&](std::uint32_t word) {
    for (unsigned colour = 0; colour < 2; ++colour) {
      if (colour == own_colour) {
        const int neighbours = neighbour_sum(lattice, side, x, y);
        if (accepts(2 * spin * neighbours, word)) spin = -spin;
        lattice[y * side + x] = spin;
        if (colour == 1) energy -= spin * neighbours;  // this counts each pair once
      }
      __syncthreads();  // the other colour reads these spins next
    }
  });
  generator.store();
  // [/sweeps]

  spins[site] = spin;
  energy_sums[site] += energy;
}

}  // namespace

template <class Generator>
Ising<Generator>::Ising(std::uint64_t seed, unsigned replicas)
    : states_(seed, replicas),
      spins_(std::vector<int>(replicas * sites, 1)),
      energy_sums_(std::vector<std::int64_t>(replicas * sites)) {}

template <class Generator>
void Ising<Generator>::run(std::uint64_t sweeps, cudaStream_t cuda_stream) {
  const dim3 grid(states_.blocks()), block(side, side);
  curandStateMtgp32* checked = states_.for_launch<Generator>(grid, block);
  states_.order().wait(cuda_stream);
  CUDA_LAUNCH(sweep_lattices<Generator><<<grid, block, 0, cuda_stream>>>(
      checked, sweeps, spins_.data(), energy_sums_.data()));
  states_.order().record(cuda_stream);
  sweeps_ += sweeps;
}

template <class Generator>
std::vector<double> Ising<Generator>::take_energies() {
  std::vector<double> energies = energies_per_spin(energy_sums_.to_host(), sweeps_);
  CUDA_CHECK(cudaMemset(energy_sums_.data(), 0, energy_sums_.bytes()));
  CUDA_CHECK(cudaStreamSynchronize(nullptr));  // the next run may come on any CUDA stream
  sweeps_ = 0;
  return energies;
}

template class Ising<StockGenerator>;
template class Ising<SharedGenerator>;
template class Ising<TunedGenerator>;

}  // namespace mtgp_shared
