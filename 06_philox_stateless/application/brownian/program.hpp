// What the single program and the MPI one share: their options and their last lines.
#pragma once

#include <cstdint>
#include <cstdio>
#include <stdexcept>

#include "checkpoint.hpp"
#include "gpu/device.hpp"
#include "gpu/free_memory.hpp"
#include "practice_gpu/practice.hpp"
#include "program/options.hpp"

namespace philox_stateless::brownian {

struct Settings {
  std::uint64_t n = practice::active ? 10'000 : 100'000;  // the practice GPU is far slower
  std::uint64_t steps = 100, seed = 1234;
  bool cpu_only = false;

  void add_to(course::Options& options) {
    options.add_number("-n,--n", n, "How many particles");
    options.add_number("--steps", steps, "The step at which the run ends");
    options.add_number("--seed", seed, "A 64-bit seed, in decimal or as 0x...");
    options.add_flag("--cpu", cpu_only, "Leave the GPU out, even if there is one");
  }

  void require_possible() const {
    if (n > max_particles) throw std::invalid_argument("--n is at most 2^32");
    if (steps >= gpurand::generator::streams_per_owner) {
      throw std::invalid_argument("--steps must be below 2^44");
    }
    // The particles, and one copy of them on their way from the GPU or to a file.
    course::require_cpu_memory(2.0 * sizeof(Particle) * static_cast<double>(n));
  }

  bool on_gpu() const { return !cpu_only && course::gpu().usable(); }
};

inline course::ExitStatus report(const Simulation& simulation, bool on_gpu) {
  const course::Verdict verdict = diffuses(simulation.particles, simulation.steps_done());
  std::printf("%s particles after %s steps from seed %s, on %s\n",
              course::format_count(simulation.particles.size()).c_str(),
              course::format_count(simulation.steps_done()).c_str(),
              std::to_string(simulation.generator.seed).c_str(),
              on_gpu ? course::gpu().name().c_str() : "the CPU");
  std::printf("mean squared displacement: %s\n", verdict.text().c_str());
  std::printf("fingerprint: %s\n", fingerprint(simulation).c_str());
  return verdict.failed() ? course::failed_check : course::success;
}

}  // namespace philox_stateless::brownian
