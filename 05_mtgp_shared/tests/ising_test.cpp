#include "application/ising.hpp"

#include <cmath>
#include <stdexcept>

#include "application/large_lattice.hpp"
#include "testing/callers.hpp"

using namespace course;
using namespace mtgp_shared;

namespace {

constexpr std::uint64_t seed = 2024;

template <class Model>
Estimate measure(Model model, std::uint64_t sweeps) {
  model.run(500);
  model.take_energies();
  model.run(sweeps);
  return estimate_over_replicas(model.take_energies());
}

template <class Generator>
void check_against_cpu() {
  Ising<Generator> model(seed, 3);
  IsingReference reference(seed, 3);
  for (const unsigned sweeps : {1, 4, 23}) {
    model.run(sweeps);
    reference.run(sweeps);
    CHECK_PASSES(equal_values(model.take_energies(), reference.take_energies()));
  }
  model.run(0);
  for (int sweep = 0; sweep < 10; ++sweep) model.run(1);
  reference.run(10);
  CHECK_PASSES(equal_values(model.take_energies(), reference.take_energies()));
}

}  // namespace

TEST_CASE("the integer thresholds are the Boltzmann factors at the critical point") {
  const double beta = std::log(1 + std::sqrt(2.0)) / 2;
  CHECK(std::abs(threshold_4 - std::exp(-4 * beta) * 0x1p32) < 1);
  CHECK(std::abs(threshold_8 - std::exp(-8 * beta) * 0x1p32) < 1);
  CHECK(accepts(0, UINT32_MAX));
  CHECK(accepts(4, threshold_4 - 1));
  CHECK_FALSE(accepts(4, threshold_4));
  CHECK_FALSE(accepts(8, threshold_8));
}

TEST_CASE("the error bar is the standard error of the replicas' mean") {
  const Estimate estimate = estimate_over_replicas({1, 3, 5, 7});
  CHECK(estimate.mean == 4);
  CHECK(estimate.standard_error == doctest::Approx(std::sqrt(5.0 / 3)));
}

TEST_CASE("too many replicas, a mean of no sweeps and an error bar from one replica are refused") {
  CHECK_THROWS_AS(IsingReference(seed, 201), std::invalid_argument);
  CHECK_THROWS_AS(IsingReference(seed, 1).take_energies(), std::invalid_argument);
  CHECK_THROWS_AS(estimate_over_replicas({1}), std::invalid_argument);
}

TEST_CASE("the Ising energy is that of the 16 x 16 lattice, and not that of the infinite one") {
  const Estimate energy = measure(IsingReference(seed, 64), 1000);
  CHECK_PASSES(within_error_bar(energy.mean, exact_energy_per_spin, energy.standard_error));
  CHECK_REJECTS(within_error_bar(energy.mean, -std::sqrt(2.0), energy.standard_error));
}

TEST_CASE("GPU: Ising energies equal the CPU's, however the sweeps are split into launches") {
  check_against_cpu<StockGenerator>();
  check_against_cpu<SharedGenerator>();
  check_against_cpu<TunedGenerator>();
}

TEST_CASE("GPU: a huge Ising run gives the exact energy to four digits") {
  if (needs_card("makes a million sweeps of 200 lattices in seconds")) return;
  const Estimate energy = measure(Ising<TunedGenerator>(seed), 1'000'000);
  CHECK(energy.standard_error < 1e-4);
  CHECK_PASSES(within_error_bar(energy.mean, exact_energy_per_spin, energy.standard_error));
}

TEST_CASE("Onsager's energy has its known values") {
  CHECK(onsager_energy(critical_temperature) == doctest::Approx(-std::sqrt(2.0)));
  CHECK(onsager_energy(2) == doctest::Approx(-1.745565));
  CHECK(onsager_energy(3) == doctest::Approx(-0.817310));
}

TEST_CASE("a large lattice settles at Onsager's energy from either start, unless words repeat") {
  for (const Chain chain : {Chain{2, Start::all_up, 1200}, Chain{3, Start::all_up, 1200},
                            Chain{3, Start::random, 1200}}) {
    const auto is_exact = [&](bool forget_store) {
      const Estimate energy = settled_energy(run_chain_on_cpu(seed, chain, forget_store));
      return within_error_bar(energy.mean, onsager_energy(chain.temperature),
                              energy.standard_error);
    };
    CHECK_PASSES(is_exact(false));
    CHECK_REJECTS(is_exact(true));
  }
}

TEST_CASE("a chain of no sweeps or at no temperature is refused, and so is a mean of too few") {
  for (const Chain chain :
       {Chain{2, Start::random, 0}, Chain{0, Start::random, 1}, Chain{NAN, Start::random, 1}}) {
    CHECK_THROWS_AS(run_chain_on_cpu(seed, chain), std::invalid_argument);
    CHECK_THROWS_AS(run_chain_on_gpu(seed, chain), std::invalid_argument);
  }
  CHECK_THROWS_AS(settled_energy(run_chain_on_cpu(seed, {2, Start::all_up, 39})),
                  std::invalid_argument);
}

TEST_CASE("GPU: a large lattice's spins and energies equal the CPU's") {
  for (const Chain chain : {Chain{2, Start::all_up, 1}, Chain{3, Start::random, 5}}) {
    const History gpu = run_chain_on_gpu(seed, chain), cpu = run_chain_on_cpu(seed, chain);
    CHECK_PASSES(equal_values(gpu.spins, cpu.spins));
    CHECK_PASSES(equal_values(gpu.energies, cpu.energies));
  }
}

TEST_CASE("GPU: Ising runs in two CUDA streams keep their order") {
  const CudaStream first, second;
  Ising<TunedGenerator> model(seed, 3);
  IsingReference reference(seed, 3);
  model.run(1);  // loads the kernel, which may wait for the GPU
  hold_up(first);
  model.run(5, first);
  model.run(5, second);
  CUDA_CHECK(cudaStreamSynchronize(second));
  CHECK(cudaStreamQuery(first) == cudaSuccess);  // so the second run waited for the first
  reference.run(11);
  CHECK_PASSES(equal_values(model.take_energies(), reference.take_energies()));
}

TEST_CASE("GPU: a caller's failed allocation fails no Ising run") {
  Ising<SharedGenerator> model(seed, 1);
  fail_an_allocation();
  CHECK_NOTHROW(model.run(1));
  fail_an_allocation();
  CHECK_NOTHROW(run_chain_on_gpu(seed, {2, Start::all_up, 1}));
}
