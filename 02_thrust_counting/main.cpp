// Runs, checks and measures the steps of lesson 02, in the order of its page.
// Run it in the course's top folder:  ./course run 02
#include <algorithm>
#include <cmath>

#include "checks/statistics.hpp"
#include "program/lesson.hpp"
#include "thrust_counting.hpp"

namespace {

using namespace course;
using namespace thrust_counting;

std::vector<float> checked_reference(Lesson& lesson) {
  lesson.section("The reference: one value after another",
                 "A plain loop on the CPU makes the numbers that all three steps must give.");
  std::vector<float> expected = reference(lesson.seed(), lesson.n());
  lesson.check("stays in its interval", in_range(expected, zero_to_below_one));
  lesson.check("looks uniform", looks_uniform(expected));
  return expected;
}

template <class Step>
void run_step(Lesson& lesson, const std::vector<float>& expected) {
  Step step(lesson.seed());
  const std::size_t n = lesson.n();
  lesson.check("the GPU gives the reference's values",
               equal_values(next_values(Memory::gpu, step, n), expected));
  const DeviceArray<float> out(n);
  const auto fill = [&] {
    step.cursor().rewind();  // eight fills of 2^28 values are more than the engine has
    step.fill(out.data(), n);
  };
  if (practice::active) lesson.cost("one jump for each thread", fill);
  lesson.cost("fill on the GPU", fill, static_cast<double>(n), out.data());
}

void step_1_per_element(Lesson& lesson, const std::vector<float>& expected) {
  lesson.section("Step 1: a discard for each element",
                 "Every value costs a slow jump, but the stores fill whole sectors of 32 bytes.");
  run_step<DiscardPerElement>(lesson, expected);
}

void step_2_per_chunk(Lesson& lesson, const std::vector<float>& expected) {
  lesson.section("Step 2: a discard for each chunk",
                 "One jump serves 8 values, but each thread stores to a sector of its own.");
  run_step<DiscardPerChunk>(lesson, expected);
}

void step_3_leapfrog(Lesson& lesson, const std::vector<float>& expected) {
  lesson.section("Step 3: leapfrog",
                 "One jump serves 64 values, and neighbouring threads store side by side again.");
  run_step<Leapfrog>(lesson, expected);
}

void application_darts(Lesson& lesson) {
  lesson.section("Application: pi from darts",
                 "After +- stands the standard error, which is the typical size of the miss.");
  constexpr int points_per_decade = 16;  // for the picture's curve
  std::uint32_t thrown = 0, hits = 0;
  Estimate pi{};
  for (int point = 2 * points_per_decade; point <= 6 * points_per_decade; ++point) {
    const auto darts = static_cast<std::uint32_t>(
        std::lround(std::pow(10, static_cast<double>(point) / points_per_decade)));
    hits += count_hits(lesson.seed(), thrown, darts - thrown, /*use_gpu=*/true);
    thrown = darts;
    pi = estimate_pi(hits, darts);
    lesson.plot("darts", darts);
    lesson.plot("estimate", pi.value);
    lesson.plot("standard_error", pi.standard_error);
    if (point % points_per_decade != 0) continue;
    lesson.note(format_count(darts) + " darts",
                format("%.4f +- %.4f", pi.value, pi.standard_error));
  }
  lesson.check("the last estimate agrees with pi",
               within_error_bar(pi.value, M_PI, pi.standard_error));
  lesson.plot("coordinates", reference(lesson.seed(), 2000));
}

void application_error_bar(Lesson& lesson) {
  lesson.section("Application: is the error bar honest?",
                 "A small run is repeated 200 times, each time with new darts.");
  constexpr std::uint32_t runs = 200, darts = 2500;
  constexpr double within_two_errors = 0.9545;  // of a bell curve's area
  unsigned covered = 0;
  for (std::uint32_t run = 0; run < runs; ++run) {
    const std::uint32_t hits = count_hits(lesson.seed(), run * darts, darts, /*use_gpu=*/true);
    const Estimate pi = estimate_pi(hits, darts);
    covered += std::abs(pi.value - M_PI) < 2 * pi.standard_error;
  }
  lesson.check("95% lie within two standard errors",
               share_matches(covered, runs, within_two_errors));
}

void trap(Lesson& lesson) {
  lesson.section("The trap: every seed lies on one cycle of " + format_count(period) + " words",
                 "A seed only says where on the cycle to start, so one job can run into another.");
  const CycleMap map;
  lesson.note("this run's seed lies at", format_count(map.place(lesson.seed())));

  constexpr std::uint32_t jobs = 100;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places;  // with their seeds
  for (std::uint32_t seed = 1; seed <= jobs; ++seed) places.emplace_back(map.place(seed), seed);
  std::sort(places.begin(), places.end());
  const auto gap_after = [&](std::size_t i) { return places[i + 1].first - places[i].first; };
  std::size_t closest = 0;
  for (std::size_t i = 1; i + 1 < places.size(); ++i) {
    if (gap_after(i) < gap_after(closest)) closest = i;
  }
  const std::uint32_t behind = places[closest].second, ahead = places[closest + 1].second;
  lesson.note(format("the closest of seeds 1 to %u", jobs),
              format("seed %u runs into seed %u after %s values", behind, ahead,
                     format_count(gap_after(closest)).c_str()));

  constexpr std::size_t n = 1000;
  Leapfrog follower(behind);
  follower.cursor().take(gap_after(closest));
  lesson.check_rejects("two seeds, the same numbers",
                       no_overlap(next_values(Memory::gpu, follower, n),
                                  next_values(Memory::gpu, Leapfrog(ahead), n)));
}

void fine_print(Lesson& lesson) {
  lesson.section("Fine print: any interval", "The same steps can give floats from -2.5 to 0.1.");
  constexpr float low = -2.5f, high = 0.1f;
  constexpr std::size_t n = 100000;
  const auto values = next_values(Memory::gpu, Leapfrog(lesson.seed(), low, high), n);
  lesson.check("equals the reference",
               equal_values(values, reference(lesson.seed(), n, low, high)));
  lesson.check("stays in its interval", in_range(values, {low, high}));
}

void run_lesson(Lesson& lesson) {
  Cursor(lesson.seed()).take(lesson.n());  // refuses an n beyond the period
  lesson.begin(2 * sizeof(float), sizeof(float));
  const std::vector<float> expected = checked_reference(lesson);
  if (lesson.runs_step(1)) step_1_per_element(lesson, expected);
  if (lesson.runs_step(2)) step_2_per_chunk(lesson, expected);
  if (lesson.runs_step(3)) step_3_leapfrog(lesson, expected);
  if (!lesson.runs_all()) return;
  application_darts(lesson);
  application_error_bar(lesson);
  trap(lesson);
  fine_print(lesson);
}

}  // namespace

int main(int argc, char** argv) {
  return Lesson("02_thrust_counting", "one sequence, shared out by index", /*steps=*/3,
                /*n_on_card=*/10'000'000, /*n_in_practice=*/1 << 20)
      .run(argc, argv, run_lesson);
}
