// Lesson 03: runs, checks and measures the steps, then prices an option with them.
#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "checks/statistics.hpp"
#include "curand_host.hpp"
#include "application/option_price.hpp"
#include "program/lesson.hpp"

namespace {

using namespace course;
using namespace curand_host;

// Small runs are for compute-sanitizer, under which every kernel crawls.
bool is_small_run(const Lesson& lesson) { return lesson.n() < 10000; }

// How many subsequences take turns before the first has its next turn.
std::uint64_t threads_of(const Kind& kind) {
  std::uint64_t last = 0;
  for (std::uint64_t index = 0; origin_of(kind, index).subsequence >= last; ++index) {
    last = origin_of(kind, index).subsequence;
  }
  return last + 1;
}

Generator set_up(const Lesson& lesson, const std::string& label, const Kind& kind) {
  std::unique_ptr<Generator> generator;
  const auto make = [&] { generator = std::make_unique<Generator>(kind, lesson.seed()); };
  if (practice::active) {
    make();
    lesson.count(label, format_count(threads_of(kind)) + " threads");
  } else {
    lesson.timing(label, setup_seconds(make));
  }
  return std::move(*generator);
}

template <class Step>
void time_fill(const Lesson& lesson, const std::string& label, Step& step, std::size_t n) {
  const DeviceArray<float> out(n);
  lesson.cost(label, [&] { step.fill(out.data(), n); }, static_cast<double>(n));
}

void show_fill_cost(const Lesson& lesson, const std::string& label, Generator& generator) {
  if (!practice::active) return time_fill(lesson, label, generator, lesson.n());
  const auto threads = static_cast<double>(threads_of(generator.kind()));
  lesson.count(label, format("%.1f values a thread", static_cast<double>(lesson.n()) / threads));
}

Generator philox(const Lesson& lesson) { return {kind_named("philox"), lesson.seed()}; }

Generator sobol(unsigned dimensions) {
  return Generator::sobol(kind_named("sobol32_scrambled"), dimensions);
}

void run_kept_generator(Lesson& lesson) {
  lesson.section("Step 1: a generator that is set up once and kept");
  lesson.explain(
      "cuRAND's default generator, XORWOW, fills an array with uniform values: every value between "
      "0 and 1 is equally likely. Its set-up prepares a state for each of its threads. That is "
      "slow, so we do it only once.");
  if (practice::active) {
    lesson.explain(
        "The practice GPU can't look into cuRAND's own kernels. The counts of threads come from "
        "the layout that step 2 checks.");
  }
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

void show_origins(Lesson& lesson) {
  const std::vector<std::size_t> indices = {0, 1, 5000, 300000};
  lesson.section("Step 2: which thread makes which value");
  lesson.explain(
      "cuRAND's threads take turns to write 32-bit words. For four of its generators, here is "
      "where words 0, 1, 5,000 and 300,000 come from, as (thread, that thread's draw). In mtgp32 a "
      "whole block takes the place of a thread. We rebuild each word from its pair, and compare.");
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

void run_distributions(Lesson& lesson) {
  constexpr std::size_t n = 100001, offset = 1;
  lesson.section("Step 4: other distributions");
  lesson.explain(
      "Normal values follow the bell curve, and Poisson values count rare events. We ask for " +
      format_count(n) +
      " of each, starting at an array's second element. cuRAND by itself can fail on such an odd "
      "count or address. A figure after +- is the error that chance explains.");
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

void show_convergence(Lesson& lesson) {
  constexpr unsigned repeats = 16;
  constexpr std::size_t fewest = 256, most = 65536;
  lesson.section("Step 5: Sobol points");
  lesson.explain(
      format("Pseudorandom points clump and leave gaps, while Sobol points spread evenly. Here "
             "both kinds estimate the mean of a function of four variables, which is exactly 1. "
             "Each figure is the typical error of %u such estimates.",
             repeats));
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

constexpr unsigned batches = 64;

struct Way {
  const char* label;
  const char* plotted_as;
  Method method;
  bool sobol_points;
};
constexpr Way ways[] = {
    {"plain: one future a sample", "error_plain", Method::plain, false},
    {"antithetic: a future and its mirror image", "error_antithetic", Method::antithetic, false},
    {"control variate: known luck taken out", "error_control_variate", Method::control_variate,
     false},
    {"Sobol: evenly spread futures", "error_sobol", Method::plain, true},
};

std::vector<double> prices_by(const Lesson& lesson, const Way& way, std::size_t batch_size) {
  start_new_history();  // the ways share a seed on purpose, so that they meet the same futures
  Generator generator = way.sobol_points ? sobol(batches) : philox(lesson);
  return batch_prices(generator, Option{}, way.method, batches, batch_size);
}

void price_option(Lesson& lesson) {
  const std::size_t batch_size = is_small_run(lesson) ? 256 : 16384;
  const double exact = black_scholes_price(Option{});
  lesson.section("Application: the price of an option");
  lesson.explain(
      format("A share costs 100 today. What is the right to buy it for 100 in a year worth? The "
             "Black-Scholes formula says %.4f. Monte Carlo averages the payoff over random futures "
             "instead, here with %u batches of %s samples. After +- stands the error bar: the "
             "typical distance from the truth, as the batches' scatter shows it.",
             exact, batches, format_count(batch_size).c_str()));

  double plain_error_bar = 0;
  for (const Way& way : ways) {
    const Estimate price = estimate_from_batches(prices_by(lesson, way, batch_size));
    std::string text = format("%.6f +- %.6f", price.mean, price.error_bar);
    if (plain_error_bar == 0) {
      plain_error_bar = price.error_bar;
    } else {
      text += format(", %.3g times as precise", plain_error_bar / price.error_bar);
    }
    lesson.check(way.label, all_of({within_error_bar(price.mean, exact, price.error_bar)}, text));
  }
  if (practice::active) lesson.check("the practice GPU's findings so far", no_findings());

  lesson.explain(
      "Now a mistake: each batch gets a new generator with the same seed. The batches then agree "
      "perfectly, and the error bar promises a precision that isn't there.");
  start_new_history();
  std::vector<double> copies;
  for (int batch = 0; batch < 4; ++batch) {
    Generator generator = philox(lesson);
    copies.push_back(batch_prices(generator, Option{}, Method::plain, 1, batch_size)[0]);
  }
  const Estimate price = estimate_from_batches(copies);
  lesson.check_rejects("one seed for every batch",
                       within_error_bar(price.mean, exact, price.error_bar));
  lesson.check_finds("the same numbers, drawn again", "repeat");
}

void plot_points_and_errors(Lesson& lesson) {
  constexpr std::size_t coordinates = 2 * 256;
  lesson.plot("pseudorandom_points", next_values(Memory::gpu, philox(lesson), coordinates));
  lesson.plot("sobol_points", next_values(Memory::gpu, sobol(2), coordinates));

  const double exact = black_scholes_price(Option{});
  for (std::size_t batch_size = 16; batch_size <= 16384; batch_size *= 4) {
    lesson.plot("samples", static_cast<double>(batch_size));
    for (const Way& way : ways) {
      double squares = 0;
      for (const double price : prices_by(lesson, way, batch_size))
        squares += std::pow(price - exact, 2);
      lesson.plot(way.plotted_as, std::sqrt(squares / batches));
    }
  }
}

void run_generator_per_call(Lesson& lesson) {
  constexpr std::size_t n = 1000;
  lesson.section("The trap: a generator for each call of " + format_count(n) + " values");
  lesson.explain(
      "A helper that builds a new generator for every call can give the right numbers, if it skips "
      "those that it has used. But it pays for the set-up every time.");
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

void run_kind(Lesson& lesson, const Kind& kind) {
  Generator generator = set_up(lesson, std::string(kind.name) + ": set-up", kind);
  const auto values =
      next_values(Memory::gpu, generator, std::min<std::size_t>(lesson.n(), 100000));
  // The seeded ordering gives its threads related seeds, and promises less.
  const bool sound = kind.ordering != CURAND_ORDERING_PSEUDO_SEEDED;
  const Verdict range = in_range(values, above_zero_to_one);
  lesson.check("  its values",
               sound ? all_of({range, looks_uniform(values)}, "uniform in (0, 1]") : range);
  show_fill_cost(lesson, "  fill on the GPU", generator);
}

void compare_generators(Lesson& lesson) {
  lesson.section("Step 3: the generator and the ordering");
  lesson.explain(
      "An ordering is the rule by which a generator's threads take turns. The default ordering "
      "fixes their number. A large card runs over 100,000 threads at once, so the generator with "
      "more threads keeps more of it busy. On a card, --orderings tries every other ordering too.");
  for (const char* name : {"xorwow", "philox"}) run_kind(lesson, kind_named(name));
}

void run_every_kind(Lesson& lesson) {
  lesson.section("Extra: every generator and ordering");
  lesson.explain(
      "cuRAND has five pseudorandom generators. The ordering follows the underscore in a name. It "
      "can change both the numbers and the speed.");
  for (const Kind& kind : pseudorandom_kinds()) {
    if (kind.type == CURAND_RNG_PSEUDO_MT19937 && is_small_run(lesson)) {
      lesson.check(kind.name, skipped("too slow to start for under 10,000 values"));
    } else {
      run_kind(lesson, kind);
    }
  }
}

// Among a million doubles, chance makes no two equal. This is reported and not checked, because
// the fault is cuRAND's, and depends on its version and the card.
void count_repeated_normals(Lesson& lesson) {
  const std::size_t n = std::min<std::size_t>(lesson.n(), 1'000'000);
  lesson.section("Extra: exact repeats among " + format_count(n) + " normal doubles");
  lesson.explain(
      "Chance alone repeats none. xorwow_dynamic makes copies, so the Generator class refuses its "
      "normals unless you ask for them with accept_repeated_normals().");
  for (const char* name : {"xorwow", "xorwow_dynamic", "philox_dynamic"}) {
    Generator generator(kind_named(name), lesson.seed());
    generator.accept_repeated_normals();
    auto values = gpu_output<double>(
        n, [&](double* out, std::size_t) { generator.normal(0.0, 1.0, out, n); });
    std::sort(values.begin(), values.end());
    lesson.note(name, format_count(values.end() - std::unique(values.begin(), values.end())));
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
  run_kept_generator(lesson);
  show_origins(lesson);
  compare_generators(lesson);
  run_distributions(lesson);
  show_convergence(lesson);
  price_option(lesson);
  if (lesson.wants_picture()) plot_points_and_errors(lesson);
  run_generator_per_call(lesson);
  if (wants_orderings) {
    run_every_kind(lesson);
    count_repeated_normals(lesson);
  }
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson("03_curand_host", "cuRAND's host API", 10'000'000, 1'000'000);
  bool wants_orderings = false;
  lesson.options().add_flag("--orderings", wants_orderings,
                            "Also time every generator in every ordering; needs a card");
  return lesson.run(argc, argv, [&](Lesson&) { run_lesson(lesson, wants_orderings); });
}
