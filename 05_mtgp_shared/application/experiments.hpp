// The runs of the magnet that main.cpp judges, and the data for picture.py.
#pragma once

#include <string>
#include <vector>

#include "checks/statistics.hpp"
#include "large_lattice.hpp"
#include "program/lesson.hpp"

namespace mtgp_shared {

// Each small lattice's mean energy per spin, on the GPU or on the CPU.
template <class Model>
std::vector<double> measure(Model model, unsigned sweeps) {
  model.run(sweeps / 3);
  model.take_energies();  // these still remember the ordered start
  model.run(sweeps);
  return model.take_energies();
}

inline void check_energy(course::Lesson& lesson, unsigned lattices, unsigned sweeps) {
  const Estimate energy =
      estimate_over_replicas(measure(Ising<TunedGenerator>(lesson.seed(), lattices), sweeps));
  lesson.check(
      course::format("%u lattices: energy per spin is %.6f", lattices, exact_energy_per_spin),
      course::within_error_bar(energy.mean, exact_energy_per_spin, energy.standard_error));
}

inline constexpr unsigned large_sweeps = 1600;
inline constexpr Chain cold{2.0, Start::all_up, large_sweeps};
inline constexpr Chain critical{critical_temperature, Start::random, large_sweeps / 2};
inline constexpr Chain hot{3.5, Start::random, large_sweeps / 2};

inline course::Verdict has_exact_energy(const History& history, Chain chain) {
  const Estimate energy = settled_energy(history);
  return course::within_error_bar(energy.mean, onsager_energy(chain.temperature),
                                  energy.standard_error);
}

// The CPU makes the long run that an error bar needs, and the GPU repeats its first sweeps.
inline void check_large_lattice(course::Lesson& lesson, const std::string& name, Chain chain,
                                unsigned gpu_sweeps) {
  const History history = run_chain_on_cpu(lesson.seed(), chain);
  lesson.plot(name, history.spins);
  lesson.plot("temperatures", chain.temperature);
  if (chain.temperature == critical_temperature) {
    lesson.note(name + ": energy per spin",
                course::format("%.2f, and slow to settle", settled_energy(history).mean));
  } else {
    lesson.check(
        name + course::format(": energy per spin is %.5f", onsager_energy(chain.temperature)),
        has_exact_energy(history, chain));
  }
  chain.sweeps = gpu_sweeps;
  lesson.check("  the GPU flips the same spins",
               course::equal_values(run_chain_on_gpu(lesson.seed(), chain).spins,
                                    run_chain_on_cpu(lesson.seed(), chain).spins));
}

// Two chains that start far apart, for the bottom of the picture.
inline void plot_forgetting(course::Lesson& lesson) {
  constexpr double temperature = 2.5;
  constexpr unsigned sweeps = 100;
  lesson.plot("chain_temperature", temperature);
  lesson.plot("exact_energy", onsager_energy(temperature));
  // Each has its own seed, since the same words would pull the two chains together.
  lesson.plot("from_all_up",
              run_chain_on_cpu(lesson.seed(), {temperature, Start::all_up, sweeps}).energies);
  lesson.plot("from_random",
              run_chain_on_cpu(lesson.seed() + 1, {temperature, Start::random, sweeps}).energies);
}

}  // namespace mtgp_shared
