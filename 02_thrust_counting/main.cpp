// Runs, checks and measures the steps of lesson 02.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "checks/statistics.hpp"
#include "program/lesson.hpp"
#include "thrust_counting.hpp"

namespace {

using namespace course;
using namespace thrust_counting;

void explain_counts(const Lesson& lesson) {
  if (!practice::active) return;
  lesson.section("How to read the counts");
  lesson.explain(
      "Two counts show what each step would cost a card. The first is its threads: each makes one "
      "slow jump, so fewer are better. The second is its sectors, the pieces of 32 bytes in which "
      "memory moves. A warp of 32 threads stores 128 bytes at once, so 4 sectors are the least.");
}

template <class Step>
void run_step(Lesson& lesson, const std::string& title, const std::vector<float>& expected) {
  lesson.section(title);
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

void throw_darts(Lesson& lesson) {
  lesson.section("Application: pi from darts");
  lesson.explain(
      "After +- stands the standard error: the size of the miss that is to be expected.");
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

void test_the_error_bar(Lesson& lesson) {
  lesson.explain("Is the error bar honest? Repeat a small run many times, each with new darts.");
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

void show_interval(Lesson& lesson) {
  lesson.section("Fine print: an interval other than 0 to 1");
  constexpr float low = -2.5f, high = 0.1f;
  constexpr std::size_t n = 100000;
  const auto values = next_values(Memory::gpu, Leapfrog(lesson.seed(), low, high), n);
  lesson.check("equals the reference",
               equal_values(values, reference(lesson.seed(), n, low, high)));
  lesson.check("stays in its interval", in_range(values, {low, high}));
}

void show_cycle(Lesson& lesson) {
  lesson.section("The trap: every seed is a place on one cycle of " + format_count(period));
  lesson.explain("A seed only says where on the cycle to start, so one job can run into another.");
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

void run_lesson(Lesson& lesson) {
  Cursor(lesson.seed()).take(lesson.n());  // refuses an n beyond the period
  lesson.begin(2 * sizeof(float), sizeof(float));

  lesson.section("The reference: one value after another");
  lesson.explain("A plain loop on the CPU makes the numbers that all three steps must give.");
  const std::vector<float> expected = reference(lesson.seed(), lesson.n());
  lesson.check("stays in its interval", in_range(expected, zero_to_below_one));
  lesson.check("looks uniform", looks_uniform(expected));
  explain_counts(lesson);

  run_step<DiscardPerElement>(lesson, "Step 1: a discard for each element", expected);
  run_step<DiscardPerChunk>(lesson, "Step 2: a discard for each chunk", expected);
  run_step<Leapfrog>(lesson, "Step 3: leapfrog", expected);
  throw_darts(lesson);
  test_the_error_bar(lesson);
  show_cycle(lesson);
  show_interval(lesson);
}

}  // namespace

int main(int argc, char** argv) {
  return Lesson("02_thrust_counting", "one sequence, shared out by index", 10'000'000, 1 << 20)
      .run(argc, argv, run_lesson);
}
