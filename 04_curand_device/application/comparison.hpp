// For main.cpp: compares one bounce with theory, and the whole scene with the CPU's.
#pragma once

#include "checks/statistics.hpp"
#include "path_tracer.hpp"
#include "program/lesson.hpp"

namespace course {

using namespace curand_device;

inline void check_estimate(Lesson& lesson, const std::string& claim, Estimate estimate,
                           double exact) {
  const std::string text =
      format("%.4f +- %.4f, in theory %.4f", estimate.mean, estimate.error_bar, exact);
  lesson.check(claim, all_of({within_error_bar(estimate.mean, exact, estimate.error_bar)}, text));
}

// Small runs are for compute-sanitizer, under which every kernel crawls.
inline bool is_small_run(const Lesson& lesson) { return lesson.n() < 10'000; }

inline void check_one_bounce(Lesson& lesson) {
  const unsigned threads = is_small_run(lesson) ? 1 << 13 : 1 << 18;
  start_new_history();  // this experiment has nothing to do with the last, and reuses its seed
  const auto probes = probe_on_gpu(lesson.seed(), Seeding::subsequence_per_pixel, threads);
  const Estimate own = tries_of_slowest(probes, 1), warp = tries_of_slowest(probes, warp_size);
  check_estimate(lesson, "the tries that a thread needs", own, exact_tries);
  check_estimate(lesson, "the tries that its warp makes", warp, exact_tries_of_slowest(warp_size));
  lesson.note("a thread waits for", format("%.0f%% of the loop", 100 * (1 - own.mean / warp.mean)));
  check_estimate(lesson, "the share of rays that reach the sky", sky_share(probes),
                 exact_sky_share);
}

inline Shot shot_for(const Lesson& lesson) {
  constexpr Shot full{440, 300, 12}, modest{220, 150, 4}, tiny{44, 30, 2};
  if (lesson.wants_picture()) return full;
  if (is_small_run(lesson)) return tiny;
  return practice::active ? modest : full;
}

inline void render_scene(Lesson& lesson) {
  constexpr Seeding sound = Seeding::subsequence_per_pixel;
  const Shot shot = shot_for(lesson);
  lesson.note(format("%u x %u pixels", shot.width, shot.height),
              format("%u rays each", shot.rays_per_pixel));
  std::vector<float> image;
  lesson.set_up_cost("render, with the copy back",
                     [&] { image = render_on_gpu(lesson.seed(), sound, shot); });
  // A card rounds a little differently, so a ray that grazes a ball may take another path there.
  const double alike = share_alike(image, render_on_cpu(lesson.seed(), sound, shot));
  lesson.check("the CPU renders the same image",
               verdict(alike > 0.95, format("%.2f%% of it alike", 100 * alike), "over 95%"));
  // Asked here, so that the findings which the traps expect can hide no earlier one.
  if (practice::active) lesson.check("findings so far", no_findings());
  lesson.plot("width", shot.width);
  lesson.plot("sound", image);
}

}  // namespace course
