// Three ways to use a stream twice, for main.cpp to catch. Don't copy them: each is wrong on
// purpose.
#pragma once

#include <cmath>

#include "brownian/simulation.hpp"
#include "checks/statistics.hpp"
#include "gpu/findings.hpp"
#include "gpu/guarded_buffer.hpp"
#include "philox_stateless.hpp"

namespace philox_stateless {

// Each launch of step 6's kernel has a new generator, so each gets stream 0.
inline course::Verdict launches_of_one_stream_differ(std::uint64_t seed, std::size_t n) {
  course::start_new_history();
  const course::OneHistory both_launches;
  const auto launch = [&] {
    return course::next_values<std::uint32_t>(course::Memory::gpu, DrawsToReachOne(seed), n);
  };
  return course::uncorrelated(launch(), launch());
}

// Each time step starts from the seed again, so it repeats the step before.
inline void step_with_new_generator(brownian::Simulation& simulation, bool on_gpu) {
  simulation.generator = {simulation.generator.seed};
  advance(simulation, 1, on_gpu);
}

// Coin tosses should tell nothing about how large some normal values are. From one position, they
// do.
inline course::Verdict coins_ignore_sizes(gpurand::position normals_at, gpurand::position coins_at,
                                          std::size_t n) {
  auto sizes = course::gpu_output<float>(n, [&](float* out, std::size_t) {
    gpurand::fill(normals_at, gpurand::normal<float>(), out, n, gpurand::gpu());
  });
  const auto coins = course::gpu_output<std::uint8_t>(n, [&](std::uint8_t* out, std::size_t) {
    gpurand::fill(coins_at, gpurand::bernoulli(0.5), out, n, gpurand::gpu());
  });
  for (float& size : sizes) size = std::abs(size);
  return course::uncorrelated(sizes, coins);
}

}  // namespace philox_stateless
