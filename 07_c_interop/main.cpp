// Runs, checks and measures the steps of lesson 07, in the order of its page.
// Run it in the course's top folder:  ./course run 07
#include <gpurand/gpurand.h>

#include <algorithm>

#include "application/network_checks.hpp"
#include "c_interop.hpp"
#include "checks/statistics.hpp"
#include "program/lesson.hpp"

using namespace course;
using namespace c_interop;

namespace {

constexpr unsigned pool_size = 1 << 16;
constexpr std::uint64_t layer_steps = 20;

// Independent masks agree where both drop or both keep.
Verdict independent(const std::vector<float>& a, const std::vector<float>& b, double p) {
  std::uint64_t agree = 0;
  for (std::size_t i = 0; i < a.size(); ++i) agree += a[i] == b[i];
  return share_matches(agree, a.size(), p * p + (1 - p) * (1 - p));
}

void step_1_pool(Lesson& lesson, float p) {
  lesson.section(
      "Step 1: a door of your own",
      "C code calls a kernel that zeroes a share of an array, with a new mask each time.");
  const std::size_t n = lesson.n();
  const auto masks = pool_dropout_reference(lesson.seed(), pool_size, p, n, 2);
  lesson.check("drops at the rate",
               share_matches(std::count(masks[0].begin(), masks[0].end(), 0), n, p));
  lesson.check("two masks agree only by chance", independent(masks[0], masks[1], p));

  const DeviceArray<float> first(std::vector<float>(n, 1)), second(std::vector<float>(n, 1));
  CUDA_CHECK(drop_twice(lesson.seed(), pool_size, p, first.data(), second.data(), n));
  lesson.check("the first call equals the CPU", equal_values(first.to_host(), masks[0]));
  lesson.check("the second call equals the CPU", equal_values(second.to_host(), masks[1]));

  OwnedPool pool(nullptr, state_pool_destroy);
  lesson.set_up_cost("set-up", [&] { pool = make_pool(lesson.seed(), pool_size); });
  const auto drop = [&] { CUDA_CHECK(pool_dropout(pool.get(), p, first.data(), n, nullptr)); };
  lesson.cost("dropout", drop, static_cast<double>(n));
}

void step_2_layer(Lesson& lesson, float p) {
  lesson.section(
      "Step 2: no states, and no stored mask",
      "The backward pass computes the mask of the forward pass again, from a saved position.");
  const std::size_t n = lesson.n();
  layer_counts counts;
  if (const char* problem = run_layer(lesson.seed(), p, n, layer_steps, /*on_gpu=*/true, &counts)) {
    throw std::runtime_error(problem);
  }
  lesson.check("drops at the rate", share_matches(counts.dropped, n * layer_steps, p));
  lesson.check("places where the two passes differ",
               share_matches(counts.mismatched, n * layer_steps, 0));

  const gpurand_position at{lesson.seed(), 0, 0};
  std::vector<float> x(n), y(n);
  require_ok(gpurand_normal_f32({lesson.seed(), 1, 0}, 0, 1, x.data(), n, gpurand_cpu()));
  const auto on_cpu = [&] {
    require_ok(gpurand_dropout_f32(at, p, x.data(), y.data(), n, gpurand_cpu()));
  };
  lesson.timing("dropout on the CPU", median_cpu_seconds(on_cpu), static_cast<double>(n));

  const DeviceArray<float> in(x), out(n);
  const auto on_gpu = [&] {
    require_ok(gpurand_dropout_f32(at, p, in.data(), out.data(), n, gpurand_gpu(nullptr)));
  };
  lesson.cost("dropout on the GPU", on_gpu, static_cast<double>(n), out.data());
  lesson.check("the same bits on both", equal_values(out.to_host(), y));
}

void step_3_python(const Lesson& lesson) {
  lesson.section("Step 3: from Python",
                 "This step is 07_c_interop/python/first.py, and the page says how to run it.");
}

void application(Lesson& lesson) {
  lesson.section(
      "Application: a network that overfits",
      "Without dropout it learns its examples by heart, and does badly on held-out ones.");
  const LossCurves plain = loss_curves(lesson.seed(), 0);
  const LossCurves dropout = loss_curves(lesson.seed(), network_rate);
  const auto show = [&](const char* label, const std::string& name, const LossCurves& curves) {
    lesson.note(label, format("%.3f in training, %.3f held out", curves.training.back(),
                              curves.held_out.back()));
    lesson.plot(name + "_training", curves.training);
    lesson.plot(name + "_held_out", curves.held_out);
  };
  show("loss without dropout", "plain", plain);
  show("loss when half of the units are dropped", "dropout", dropout);
  lesson.plot("steps_between_losses", double{steps_between_losses});
  lesson.plot("noise_loss", double{ANSWER_NOISE * ANSWER_NOISE});
  lesson.check("dropout lowers the held-out loss",
               clearly_lower(dropout.held_out.back(), plain.held_out.back()));

  // A small --n asks for a short run, as under compute-sanitizer.
  const auto steps =
      static_cast<int>(std::clamp<std::size_t>(lesson.n() / 1000, 5, training_steps));
  lesson.check("dropout on the GPU trains the same weights",
               equal_values(trained_weights(lesson.seed(), steps, true),
                            trained_weights(lesson.seed(), steps, false)));
}

void trap_fresh_mask(Lesson& lesson) {
  lesson.section(
      "The trap: a fresh mask in the backward pass",
      "Nudging each weight shows its true slope, and the gradient must agree with that.");
  lesson.check("the gradient with the saved mask",
               gradient_is_right(lesson.seed(), BackwardMask::saved));
  lesson.check_rejects("the gradient with a fresh mask",
                       gradient_is_right(lesson.seed(), BackwardMask::fresh));
}

}  // namespace

int main(int argc, char** argv) {
  Lesson program("07_c_interop", "dropout, called from C", /*steps=*/3, /*n_on_card=*/10'000'000,
                 /*n_in_practice=*/300'000);
  double rate = 0.3;
  program.options().add_share("--rate", rate, "The share that steps 1 and 2 drop: 0.3 or 30%");
  return program.run(argc, argv, [&](Lesson& lesson) {
    lesson.begin(3 * sizeof(float), 3 * sizeof(float));
    if (lesson.runs_step(1)) step_1_pool(lesson, static_cast<float>(rate));
    if (lesson.runs_step(2)) step_2_layer(lesson, static_cast<float>(rate));
    if (lesson.runs_step(3)) step_3_python(lesson);
    if (!lesson.runs_all()) return;
    application(lesson);
    trap_fresh_mask(lesson);
  });
}
