// One draw a launch: the step of lesson 06's Brownian dynamics.
#include "application/brownian/simulation.hpp"
#include "array.hpp"
#include "limits.hpp"
#include "row.hpp"

namespace bench {
namespace {

using namespace philox_stateless::brownian;

// Particles change in place, so they can't be poisoned: one that was missed is still at the origin.
void require_one_step(const std::vector<Particle>& particles) {
  const auto unmoved = std::count_if(particles.begin(), particles.end(), [](const Particle& p) {
    return p.x == 0 && p.y == 0 && p.z == 0;
  });
  require("every particle moves",
          course::verdict(unmoved == 0, std::to_string(unmoved) + " at the origin", "none"));
  require("the mean squared displacement", diffuses(particles, 1));
}

void require_equal_to_cpu(const std::vector<Particle>& particles) {
  const auto coordinates = [count = std::min(particles.size(), sample_size)](const auto& all) {
    std::vector<float> flat;
    for (std::size_t i = 0; i < count; ++i) flat.insert(flat.end(), {all[i].x, all[i].y, all[i].z});
    return flat;
  };
  Simulation on_cpu = start_at_origin(seed, sample_size);
  advance(on_cpu, 1, false);
  require("equal to the CPU reference",
          course::equal_values(coordinates(particles), coordinates(on_cpu.particles)));
}

// Completes the trial of step(particles), and returns the particles after one step.
template <class Step>
std::vector<Particle> first_step_on_gpu(Trial& trial, std::size_t n, const Step& step) {
  const auto particles =
      std::make_shared<DeviceArray<Particle>>(start_at_origin(seed, n).particles);
  trial.call = [particles, own = step]() mutable { own(particles->data()); };
  trial.array_bytes = particles->bytes();
  trial.call();
  std::vector<Particle> moved = particles->to_host();
  require_one_step(moved);
  return moved;
}

Trial stateless(std::size_t n, decltype(step_on_gpu)* step) {
  Trial trial;
  const auto moved =
      first_step_on_gpu(trial, n, [=, generator = gpurand::generator{seed}](Particle* p) mutable {
        step(generator.next(), p, n, nullptr);
      });
  if (step == step_on_gpu) require_equal_to_cpu(moved);
  return trial;
}

Trial stored_states(std::size_t n) {
  Trial trial;
  const auto states = set_up(trial, [n] { return StoredStates(seed, n); });
  trial.state_bytes = n * StoredStates::bytes_per_particle();
  first_step_on_gpu(trial, n, [states](Particle* particles) { states->step(particles); });
  return trial;
}

Trial on_cpu(std::size_t n) {
  const auto simulation = std::make_shared<Simulation>(start_at_origin(seed, n));
  Trial trial;
  trial.call = [simulation] { advance(*simulation, 1, false); };
  trial.call();
  require_one_step(simulation->particles);
  return trial;
}

void add_rows() {
  for (const std::size_t size : {small, medium}) {
    add_row({"brownian", "philox", size, Clock::gpu,
             [](std::size_t n) { return stateless(n, step_on_gpu); }});
    add_row({"brownian", "curand_philox", size, Clock::gpu,
             [](std::size_t n) { return stateless(n, step_with_curand_philox); }});
    add_row({"brownian", "stored_states", size, Clock::gpu, stored_states});
    add_copy_limit("brownian", size, sizeof(Particle));
  }
  add_row({"brownian", "cpu_philox", small, Clock::cpu, on_cpu});
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
