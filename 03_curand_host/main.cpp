// Runs, checks and measures the steps of lesson 03, in the order of its page.
// Run it in the course's top folder:  ./course run 03
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "application/comparison.hpp"
#include "application/largest.hpp"
#include "checks/statistics.hpp"
#include "curand_host.hpp"
#include "orderings.hpp"
#include "program/lesson.hpp"

namespace {

using namespace course;
using namespace curand_host;

void step_1_kept_generator(Lesson& lesson) {
  lesson.section("Step 1: create the generator once, and keep it",
                 "The set-up prepares a state for each of cuRAND's threads, and that is slow.");
  const Kind kind = kind_named("xorwow");
  const std::size_t n = lesson.n();
  Generator generator = set_up(lesson, "set-up, with loading cuRAND", kind);
  {
    const auto values = next_values(Memory::gpu, generator, n);
    lesson.check("stays in its interval", in_range(values, above_zero_to_one));
    lesson.check("looks uniform", looks_uniform(values));
    Generator on_cpu(kind, lesson.seed(), Place::cpu);
    lesson.check("the CPU gives the same values",
                 equal_values(values, next_values(Memory::cpu, on_cpu, n)));
  }
  show_fill_cost(lesson, "fill on the GPU", generator);
}

void step_2_subsequences(Lesson& lesson) {
  lesson.section("Step 2: who makes which value",
                 "The pairs say which (thread, draw) makes words 0, 1, 5,000 and 300,000.");
  const std::vector<std::size_t> indices = {0, 1, 5000, 300000};
  for (const std::string name : {"xorwow", "mrg32k3a", "mtgp32", "philox"}) {
    const Kind kind = kind_named(name);
    Generator generator(kind, lesson.seed());
    const auto bits = [&](std::uint32_t* out, std::size_t n) { generator.bits(out, n); };
    const auto words = gpu_output<std::uint32_t>(indices.back() + 1, bits);

    std::string origins;
    std::vector<std::uint32_t> seen, expected;
    for (const std::size_t index : indices) {
      const Origin origin = origin_of(kind, index);
      origins += format("(%lu, %lu) ", origin.subsequence, origin.offset);
      seen.push_back(words[index]);
      expected.push_back(reference_word(kind, lesson.seed(), index));
    }
    lesson.check(name, all_of({equal_values(seen, expected)}, origins + "equal"));
  }
}

void step_3_orderings(Lesson& lesson) {
  lesson.section("Step 3: the generator and the ordering",
                 "The generator with more threads keeps more of a card busy.");
  for (const char* name : {"xorwow", "philox"}) run_kind(lesson, kind_named(name));
}

void step_4_distributions(Lesson& lesson) {
  lesson.section("Step 4: other distributions",
                 "We ask for 100,001 values at out + 1, on which cuRAND by itself can fail.");
  constexpr std::size_t n = 100001, offset = 1;
  Generator generator(kind_named("xorwow"), lesson.seed());

  const auto normal = [&](float* out, std::size_t) { generator.normal(10.0f, 2.0f, out, n); };
  lesson.check("normal, mean 10, deviation 2",
               looks_normal(gpu_output<float>(n, normal, offset), 10, 2));

  const auto log_normal = [&](double* out, std::size_t) { generator.log_normal(0.0, 0.5, out, n); };
  std::vector<double> logarithms = gpu_output<double>(n, log_normal, offset);
  for (double& x : logarithms) x = std::log(x);
  lesson.check("log-normal: its logarithm is normal", looks_normal(logarithms, 0, 0.5));

  constexpr double mean = 4;
  const auto poisson = [&](std::uint32_t* out, std::size_t) { generator.poisson(mean, out, n); };
  const auto counts = gpu_output<std::uint32_t>(n, poisson, offset);
  lesson.check("Poisson, mean 4",
               within_error_bar(std::accumulate(counts.begin(), counts.end(), 0.0) / n, mean,
                                std::sqrt(mean / n)));
  lesson.check("  its share of zeros",
               share_matches(std::count(counts.begin(), counts.end(), 0U), n, std::exp(-mean)));
}

void step_5_sobol(Lesson& lesson) {
  lesson.section("Step 5: points that are better than random",
                 "Two kinds of points estimate the same mean, and these are their typical errors.");
  constexpr unsigned repeats = 16;
  constexpr std::size_t fewest = 256, most = 65536;
  Generator pseudorandom = philox(lesson);
  std::vector<double> by_chance, by_sobol;
  for (std::size_t points = fewest; points <= most; points *= 4) {
    // A new one, since a block of Sobol points is even only if it starts at a multiple of its size.
    Generator even = sobol(integral_dimensions);
    by_chance.push_back(integral_error(pseudorandom, points, repeats));
    by_sobol.push_back(integral_error(even, points, repeats));
    lesson.note(format_count(points) + " points",
                format("pseudorandom %.1e, Sobol %.1e", by_chance.back(), by_sobol.back()));
  }
  lesson.check("Sobol ends at least ten times closer",
               verdict(10 * by_sobol.back() < by_chance.back(),
                       format("%.0f times", by_chance.back() / by_sobol.back()), "10 or more"));
}

// Small runs are for compute-sanitizer, under which every kernel crawls.
std::size_t batch_size_for(const Lesson& lesson) { return lesson.n() < 10'000 ? 64 : 4096; }

void application_by_hand(Lesson& lesson) {
  lesson.section("Application: many values become one",
                 "Two kernels find the best of 10,000 futures, which has the largest z.");
  const DeviceArray<float> normals(10'000);  // no multiple of 32, so a warp has threads to spare
  start_new_history();
  Generator generator = philox(lesson);
  generator.normal(0.0F, 1.0F, normals.data(), normals.size());
  const std::vector<float> on_host = normals.to_host();
  const float expected = *std::max_element(on_host.begin(), on_host.end());
  const auto is_largest = [&](float z) {
    return verdict(z == expected, format("z = %.2f", z), format("z = %.2f", expected));
  };
  lesson.check("a tree in shared memory",
               is_largest(largest_by_tree(normals.data(), normals.size())));
  lesson.check("shuffles", is_largest(largest_by_shuffles(normals.data(), normals.size())));
}

void application(Lesson& lesson) {
  lesson.section("Application: the price of an option",
                 "Each way averages the payoff over random futures, and +- is its error bar.");
  compare_ways(lesson, batch_size_for(lesson));
  if (lesson.wants_picture()) plot_points_and_errors(lesson);
  if (practice::active) lesson.check("the practice GPU's findings so far", no_findings());
}

void trap_same_seed(Lesson& lesson) {
  lesson.section("The trap: a generator for each call",
                 "Every batch gets the same numbers, so a wrong price has an error bar of zero.");
  start_new_history();
  std::vector<double> copies(4);
  for (double& copy : copies) {
    Generator generator = philox(lesson);
    copy = batch_prices(generator, Option{}, Method::plain, 1, batch_size_for(lesson))[0];
  }
  const Estimate price = estimate_from_batches(copies);
  lesson.check_rejects(
      "one seed for every batch",
      within_error_bar(price.mean, black_scholes_price(Option{}), price.error_bar));
  lesson.check_finds("the same numbers, drawn again", "repeat");
}

void trap_set_up_again(Lesson& lesson) {
  lesson.section("The trap, with an offset",
                 "An offset mends the numbers, but every call still pays for the whole set-up.");
  constexpr std::size_t n = 1000;
  const Kind kind = kind_named("xorwow");
  Generator kept(kind, lesson.seed());
  GeneratorPerCall rebuilt(kind, lesson.seed());
  for (const std::string call : {"first", "second"}) {
    lesson.check(
        "the " + call + " call equals a kept one's",
        equal_values(next_values(Memory::gpu, rebuilt, n), next_values(Memory::gpu, kept, n)));
  }
  if (practice::active) {
    lesson.count("a call of the kept one", "no set-up");
    lesson.count("a call of the rebuilt one", "a set-up of " + format_count(threads_of(kind)) +
                                                  " states, for " + format_count(n) + " values");
  } else {
    time_fill(lesson, "a call of the kept one", kept, n);
    time_fill(lesson, "a call of the rebuilt one", rebuilt, n);
  }
}

void run_lesson(Lesson& lesson, bool wants_orderings) {
  if (wants_orderings && practice::active) {
    throw std::invalid_argument(
        "--orderings needs a card, because the practice GPU lacks cuRAND's dynamic orderings");
  }
  require_sound_seed(kind_named("mrg32k3a"), lesson.seed());
  // At the peak the host holds the GPU's values, the host generator's, and a guarded buffer.
  lesson.begin(3 * sizeof(float), sizeof(float));
  if (lesson.runs_step(1)) step_1_kept_generator(lesson);
  if (lesson.runs_step(2)) step_2_subsequences(lesson);
  if (lesson.runs_step(3)) step_3_orderings(lesson);
  if (lesson.runs_step(4)) step_4_distributions(lesson);
  if (lesson.runs_step(5)) step_5_sobol(lesson);
  if (lesson.runs_all()) {
    application_by_hand(lesson);
    application(lesson);
    trap_same_seed(lesson);
    trap_set_up_again(lesson);
  }
  if (wants_orderings) try_every_ordering(lesson);
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson("03_curand_host", "cuRAND's host API", /*steps=*/5, /*n_on_card=*/10'000'000,
                /*n_in_practice=*/1'000'000);
  bool wants_orderings = false;
  lesson.options().add_flag("--orderings", wants_orderings,
                            "Also time every generator in every ordering; needs a card");
  return lesson.run(argc, argv, [&](Lesson&) { run_lesson(lesson, wants_orderings); });
}
