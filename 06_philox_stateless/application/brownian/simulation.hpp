// A whole run: its particles and its generator, which together are all that a checkpoint needs.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "brownian.hpp"
#include "checks/exact.hpp"

namespace philox_stateless::brownian {

inline constexpr double diffusion = 1, time_step = 0.01;  // D and dt

struct Simulation {
  gpurand::generator generator;  // each step takes one stream, so next_stream counts the steps
  std::vector<Particle> particles;

  std::uint64_t steps_done() const { return generator.next_stream; }
};

Simulation start_at_origin(std::uint64_t seed, std::size_t n);

// `first_id` is that of particles[0], where the simulation is one shard of a larger one.
// `after_step` is told how many steps the whole run has done.
void advance(
    Simulation& simulation, std::uint64_t steps, bool on_gpu, std::uint64_t first_id = 0,
    const std::function<void(std::uint64_t)>& after_step = [](std::uint64_t) {});

// Is the mean squared displacement 2 d D t, in d = 3 dimensions?
course::Verdict diffuses(const std::vector<Particle>& particles, std::uint64_t steps);

}  // namespace philox_stateless::brownian
