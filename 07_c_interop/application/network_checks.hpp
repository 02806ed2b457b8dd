// Runs the C network and judges it, for main.cpp and the tests.
#pragma once

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "checks/exact.hpp"
#include "cuda_check.hpp"
#include "network.h"

namespace c_interop {

inline constexpr float network_rate = 0.5f;
inline constexpr int training_steps = 1200, steps_between_losses = 20;

inline void require_ok(gpurand_status status) {
  if (status != GPURAND_OK) throw std::runtime_error(gpurand_status_text(status));
}

inline network_experiment start_experiment(std::uint64_t seed) {
  network_experiment experiment{};
  require_ok(network_start(seed, &experiment));
  return experiment;
}

inline std::vector<float*> each_weight(network_weights& weights) {
  std::vector<float*> all;
  for (auto& unit : weights.in) {
    for (float& weight : unit) all.push_back(&weight);
  }
  for (float& weight : weights.out) all.push_back(&weight);
  return all;
}

inline std::vector<float> as_list(network_weights weights) {
  std::vector<float> values;
  for (const float* weight : each_weight(weights)) values.push_back(*weight);
  return values;
}

inline std::vector<float> trained_weights(std::uint64_t seed, int steps, bool on_gpu) {
  network_experiment experiment = start_experiment(seed);
  const DeviceArray<float> gpu_buffer(on_gpu ? EXAMPLES * UNITS : 0);  // an empty one is null
  require_ok(network_train(&experiment, network_rate, steps, gpu_buffer.data()));
  return as_list(experiment.weights);
}

struct LossCurves {
  std::vector<double> training, held_out;
};

inline LossCurves loss_curves(std::uint64_t seed, float rate) {
  network_experiment experiment = start_experiment(seed);
  LossCurves curves;
  for (int step = 0; step <= training_steps; step += steps_between_losses) {
    if (step > 0) require_ok(network_train(&experiment, rate, steps_between_losses, nullptr));
    require_ok(
        network_loss(&experiment.weights, &experiment.training, &curves.training.emplace_back()));
    require_ok(
        network_loss(&experiment.weights, &experiment.held_out, &curves.held_out.emplace_back()));
  }
  return curves;
}

inline course::Verdict clearly_lower(double loss, double other) {
  constexpr double most = 0.8;
  return course::verdict(loss <= most * other, course::format("%.3f against %.3f", loss, other),
                         course::format("at most %.3f", most * other));
}

// Finite differences: a weight's slope is also found by nudging it, and watching the loss.
inline std::vector<float> slopes_by_nudging(network_weights weights, const data_set& data,
                                            network_pass pass) {
  constexpr float nudge = 0.005f;
  std::vector<float> slopes;
  for (float* weight : each_weight(weights)) {
    const float original = *weight;
    const auto loss_at = [&](float value) {
      *weight = value;
      require_ok(network_forward(&weights, &data, &pass));
      return pass.loss;
    };
    const double above = loss_at(original + nudge), below = loss_at(original - nudge);
    slopes.push_back(static_cast<float>((above - below) / (2 * nudge)));
    *weight = original;
  }
  return slopes;
}

enum class BackwardMask { saved, fresh };

inline course::Verdict gradient_is_right(std::uint64_t seed, BackwardMask mask) {
  network_experiment experiment = start_experiment(seed);
  network_pass pass{};
  pass.rate = network_rate;
  require_ok(gpurand_next(&experiment.generator, &pass.saved));
  const auto expected = slopes_by_nudging(experiment.weights, experiment.training, pass);

  network_weights gradient{};
  require_ok(network_forward(&experiment.weights, &experiment.training, &pass));
  if (mask == BackwardMask::fresh) require_ok(gpurand_next(&experiment.generator, &pass.saved));
  require_ok(network_backward(&experiment.weights, &experiment.training, &pass, &gradient));
  return course::close_values(as_list(gradient), expected, 1e-4);
}

}  // namespace c_interop
