// The data that picture.py draws.
#pragma once

#include <string>
#include <vector>

#include "known_answers.hpp"
#include "program/lesson.hpp"
#include "traps.hpp"

namespace philox_stateless {

// A particle's path does not depend on the others, so these are the first five of any larger run.
inline void plot_paths(course::Lesson& lesson, std::uint64_t time_steps) {
  using namespace brownian;
  constexpr std::size_t shown = 5;
  Simulation sound = start_at_origin(lesson.seed(), shown), stuck = sound;
  for (std::uint64_t step = 0; step <= time_steps; ++step) {
    for (const Particle& p : sound.particles) lesson.plot("paths", std::vector{p.x, p.y});
    for (const Particle& p : stuck.particles) lesson.plot("stuck_paths", std::vector{p.x, p.y});
    advance(sound, 1, /*on_gpu=*/false);
    step_with_new_generator(stuck, /*on_gpu=*/false);
  }
  lesson.plot("particles", double{shown});
  const double time = time_step * static_cast<double>(time_steps);
  lesson.plot("typical_distance", std::sqrt(4 * diffusion * time));  // in x and y
}

// The drawn values, and the exact CDF over the part of the x axis that the histogram shows.
inline void plot_shape(course::Lesson& lesson, Shape shape, const std::vector<float>& values) {
  struct Histogram {
    std::string name;
    double low, high;
  };
  const Histogram in_order_of_shapes[] = {
      {"exponential", 0, 5}, {"normal", -3.5, 3.5}, {"arch", 0, 1}, {"die", 0.5, faces + 0.5}};
  const auto& [name, low, high] = in_order_of_shapes[static_cast<int>(shape)];
  constexpr int pieces = 240;
  lesson.plot(name, values);
  for (int point = 0; point <= pieces; ++point) {
    const double x = low + (high - low) * point / pieces;
    lesson.plot(name + "_x", x);
    lesson.plot(name + "_cdf", exact_share_up_to(shape, x));
  }
}

}  // namespace philox_stateless
