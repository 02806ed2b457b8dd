#include "simulation.hpp"

#include "checks/statistics.hpp"

namespace philox_stateless::brownian {

Simulation start_at_origin(std::uint64_t seed, std::size_t n) {
  const auto kick = static_cast<float>(std::sqrt(2 * diffusion * time_step));
  return {{seed}, std::vector<Particle>(n, {0, 0, 0, kick})};
}

void advance(Simulation& simulation, std::uint64_t steps, bool on_gpu, std::uint64_t first_id,
             const std::function<void(std::uint64_t)>& after_step) {
  if (steps == 0) return;
  std::vector<Particle>& particles = simulation.particles;
  gpurand::position at = simulation.generator.next(steps);
  at.index = first_id;
  const std::uint64_t end = at.stream + steps;
  if (on_gpu) {
    const DeviceArray<Particle> resident(particles);
    while (at.stream < end) {
      step_on_gpu(at, resident.data(), resident.size());
      after_step(++at.stream);
    }
    particles = resident.to_host();
  } else {
    while (at.stream < end) {
      step_on_cpu(at, particles.data(), particles.size());
      after_step(++at.stream);
    }
  }
}

course::Verdict diffuses(const std::vector<Particle>& particles, std::uint64_t steps) {
  if (particles.size() < 1000) return course::skipped("needs 1,000 particles or more");
  constexpr double dimensions = 3;
  const auto n = static_cast<double>(particles.size());
  double sum = 0;
  for (const Particle& p : particles) sum += p.x * p.x + p.y * p.y + p.z * p.z;
  // A squared displacement is chi-square with d degrees of freedom: its relative variance is 2 / d.
  const double expected = 2 * dimensions * diffusion * time_step * static_cast<double>(steps);
  return course::within_error_bar(sum / n, expected, expected * std::sqrt(2 / (dimensions * n)));
}

}  // namespace philox_stateless::brownian
