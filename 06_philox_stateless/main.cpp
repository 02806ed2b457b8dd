// Runs, checks and measures the steps of lesson 06, in the order of its page.
// Run it in the course's top folder:  ./course run 06
#include <algorithm>
#include <cinttypes>

#include "application/brownian/checkpoint.hpp"
#include "application/known_answers.hpp"
#include "application/picture_data.hpp"
#include "application/traps.hpp"
#include "checks/statistics.hpp"
#include "philox_stateless.hpp"
#include "program/lesson.hpp"

using namespace course;
using namespace philox_stateless;

namespace {

constexpr std::size_t sample_size = 100'000, particles = 10'000;
constexpr std::uint64_t time_steps = 100;

// For the steps that do much work for each item: enough items to judge, and no more than --n asks.
std::uint32_t items(const Lesson& lesson, std::size_t most) {
  return static_cast<std::uint32_t>(std::clamp<std::size_t>(lesson.n(), 10'000, most));
}

void step_1_rounds(Lesson& lesson) {
  lesson.section("Step 1: scramble a counter",
                 "Add 1 to the counter, and half of the 128 output bits should change.");
  const std::vector<double> shares = flipped_shares(lesson.seed());
  for (const int rounds : {1, 2, 3, 4, 7, 10}) {
    lesson.note(format("after round %d", rounds), format("%.1f%%", 100 * shares[rounds - 1]));
  }
  const std::uint32_t word = gpurand::value_at({20111115, 0, 9999}, gpurand::bits32());
  lesson.check("the C++ standard's 10000th word",
               equal_values<std::uint32_t>({word}, {1955073260}));
}

void step_2_counter_fill(Lesson& lesson) {
  lesson.section("Step 2: a fill with no state",
                 "Each element is computed from its own index, so any thread may compute it.");
  const gpurand::position at{lesson.seed(), 0, 0};
  const std::size_t n = lesson.n();
  const std::vector<float> expected = counter_fill_reference(at, n);
  lesson.check("in [0, 1)", in_range(expected, zero_to_below_one));
  lesson.check("looks uniform", looks_uniform(expected));
  for (const LaunchShape shape : {LaunchShape{160, 96}, LaunchShape{2048, 256}}) {
    const auto launch = [&](float* out, std::size_t) { counter_fill(at, out, n, shape); };
    lesson.check(format("%u x %u threads equal the CPU", shape.blocks, shape.threads),
                 equal_values(gpu_output<float>(n, launch), expected));
  }
  const DeviceArray<float> out(n);
  const auto fill = [&] { counter_fill(at, out.data(), n, {2048, 256}); };
  lesson.cost("fill", fill, static_cast<double>(n), out.data());
}

void step_3_four_at_once(Lesson& lesson) {
  lesson.section("Step 3: four at once",
                 "Philox makes four numbers at a time, and here a thread keeps all four.");
  const std::size_t n = lesson.n();
  const auto fill = [&](float* out, std::size_t) { four_at_once_fill(lesson.seed(), 0, out, n); };
  lesson.check("equals the CPU", equal_values(gpu_output<float>(n, fill),
                                              counter_fill_reference({lesson.seed(), 0, 0}, n)));
  const DeviceArray<float> out(n);
  lesson.cost("fill", [&] { fill(out.data(), n); }, static_cast<double>(n), out.data());
}

// One of the library's fills: its cost on each processor, and their bits compared.
template <class Distribution, class T = typename Distribution::value_type>
std::vector<T> run_fill(Lesson& lesson, const std::string& name, const Distribution& distribution) {
  const gpurand::position at{lesson.seed(), 0, 0};
  const std::size_t n = lesson.n();
  std::vector<T> values(n);
  const auto on_cpu = [&] { gpurand::fill(at, distribution, values.data(), n, gpurand::cpu()); };
  lesson.timing(name + " on the CPU", median_cpu_seconds(on_cpu), static_cast<double>(n));
  const DeviceArray<T> out(n);
  const auto on_gpu = [&] { gpurand::fill(at, distribution, out.data(), n, gpurand::gpu()); };
  lesson.cost(name + " on the GPU", on_gpu, static_cast<double>(n), out.data());
  lesson.check("the same bits on both", equal_values(out.to_host(), values));
  return values;
}

void step_4_library_fill(Lesson& lesson) {
  lesson.section("Step 4: let the library do it",
                 "One call fills a whole array, and the GPU and the CPU give the same bits.");
  std::vector<float> on_cpu(sample_size);
  const auto on_gpu = gpu_output<float>(sample_size, [&](float* out, std::size_t n) {
    fill_on_both({lesson.seed(), 0, 0}, out, on_cpu.data(), n);
  });
  lesson.check("fill_on_both gives two equal arrays", equal_values(on_gpu, on_cpu));
  using gpurand::normal, gpurand::uniform;
  lesson.check("looks uniform",
               looks_uniform(run_fill(lesson, "uniform floats", uniform<float>())));
  lesson.check("looks normal", looks_normal(run_fill(lesson, "normal floats", normal<float>())));
  lesson.check("looks normal", looks_normal(run_fill(lesson, "normal doubles", normal<double>())));
}

void step_5_warp_counter(Lesson& lesson) {
  lesson.section(
      "Step 5: a tempting shortcut",
      "A rand() without arguments gives good numbers, but they belong to threads again.");
  const auto values = [&](LaunchShape shape, bool detour) {
    auto drawn = gpu_output<float>(sample_size, [&](float* out, std::size_t n) {
      warp_counter_fill(lesson.seed(), 0, out, n, shape, detour);
    });
    const auto expected = warp_counter_reference(lesson.seed(), 0, sample_size, shape, detour);
    lesson.check(format("%u blocks%s equal the CPU", shape.blocks, detour ? " with a detour" : ""),
                 equal_values(drawn, expected));
    return drawn;
  };
  const auto usual = values({160, 128}, false), wider = values({348, 128}, false);
  const auto diverged = values({160, 128}, true);
  lesson.check("looks uniform", looks_uniform(usual));
  lesson.check_rejects("another number of threads", equal_values(wider, usual));
  lesson.check_rejects("a neighbour's detour", equal_values(diverged, usual));
}

void step_6_fresh_stream(Lesson& lesson) {
  lesson.section(
      "Step 6: an engine, and a fresh stream for each launch",
      "Each trial adds up uniform numbers until they reach 1, and counts how many it took.");
  const OneHistory both_launches;
  DrawsToReachOne trials(lesson.seed());
  const auto launch = [&](unsigned stream) {
    auto draws = next_values<std::uint32_t>(Memory::gpu, trials, sample_size);
    const auto expected = draws_to_reach_one_reference({lesson.seed(), stream, 0}, sample_size);
    lesson.check(format("launch %u equals the CPU", stream + 1), equal_values(draws, expected));
    return draws;
  };
  const auto first = launch(0), second = launch(1);
  lesson.check("the mean count is e = 2.718", takes_e_draws(first));
  lesson.check("launches are uncorrelated", uncorrelated(first, second));

  const auto both = gpu_output<float>(2 * sample_size, [&](float* out, std::size_t) {
    fill_from_threads(lesson.seed(), {out, out + sample_size}, sample_size, /*on_gpu=*/true);
  });
  const auto middle = both.begin() + sample_size;
  lesson.check("two host threads don't overlap",
               no_overlap(std::vector(both.begin(), middle), std::vector(middle, both.end())));
  lesson.note("a new seed, to use and to record", format("--seed 0x%016" PRIx64, choose_seed()));
}

void step_7_random_walk(Lesson& lesson) {
  lesson.section(
      "Step 7: the quick engine",
      "After 1,000 coin tosses, a walker's squared distance should be 1,000 on average.");
  const gpurand::position at{lesson.seed(), 0, 0};
  constexpr std::uint32_t walkers = 2000;
  // A card needs many walkers to be busy. A count needs only a few.
  const std::uint32_t crowd = practice::active ? 256 : items(lesson, 1'000'000);
  for (const WalkEngine engine : {WalkEngine::philox, WalkEngine::quick}) {
    const std::string name = engine == WalkEngine::quick ? "quick_engine" : "engine";
    const std::vector<int> ends = gpu_output<int>(
        walkers, [&](int* out, std::size_t) { walk_on_gpu(engine, at, out, walkers); });
    lesson.check(name + ": mean squared distance", spreads_as_a_fair_walk(ends));
    lesson.check(name + ": the GPU equals the CPU",
                 equal_values(ends, walk_on_cpu(engine, at, walkers)));
    const DeviceArray<int> out(crowd);
    const auto walk = [&] { walk_on_gpu(engine, at, out.data(), crowd); };
    lesson.cost(name + ": tosses on the GPU", walk, static_cast<double>(crowd) * steps_of_a_walk);
  }
}

void application_brownian(Lesson& lesson) {
  using namespace brownian;
  lesson.section("Application: Brownian dynamics",
                 "10,000 particles start at one point, and each takes 100 random kicks.");
  Simulation whole = start_at_origin(lesson.seed(), particles), stopped = whole;
  advance(whole, time_steps, /*on_gpu=*/true);
  lesson.check("the mean squared distance is 6", diffuses(whole.particles, time_steps));

  start_new_history();  // the second run is meant to draw the numbers of the first
  advance(stopped, time_steps / 2, /*on_gpu=*/true);
  Simulation resumed = decode(encode(stopped));
  advance(resumed, time_steps / 2, /*on_gpu=*/false);
  lesson.check("stopped, then resumed on the CPU",
               verdict(encode(resumed) == encode(whole), "fingerprint " + fingerprint(resumed),
                       fingerprint(whole)));
  if (lesson.wants_picture()) plot_paths(lesson, time_steps);
}

void application_shapes(Lesson& lesson) {
  lesson.section(
      "Application: from uniform to any shape",
      "A gap says how far the drawn values stray from the exact shape, at the worst place.");
  const std::uint32_t n = items(lesson, sample_size);
  gpurand::generator generator{lesson.seed()};
  const auto sample = [&](Shape shape, const AliasTable& table) {
    return gpu_output<float>(
        n, [&](float* out, std::size_t) { sample_on_gpu(shape, table, generator.next(), out, n); });
  };
  const auto check = [&](const char* claim, Shape shape) {
    const std::vector<float> values = sample(shape, make_alias_table(loaded_chances));
    lesson.check(claim, has_shape(shape, values));
    plot_shape(lesson, shape, values);
  };
  check("the inverse CDF gives an exponential", Shape::exponential);
  check("Box-Muller gives a normal", Shape::normal);
  check("rejection gives an arch", Shape::arch);
  check("an alias table gives a loaded die", Shape::die);

  const auto every_dart = gpu_output<float>(n, [&](float* out, std::size_t) {
    gpurand::fill(generator.next(), gpurand::uniform<float>(), out, n, gpurand::gpu());
  });
  lesson.check_rejects("rejection that keeps every dart", has_shape(Shape::arch, every_dart));
  const auto fair_rolls = sample(Shape::die, make_alias_table({1, 1, 1, 1, 1, 1}));
  lesson.check_rejects("a fair die for the loaded one", has_shape(Shape::die, fair_rolls));
}

void trap_stream_used_twice(Lesson& lesson) {
  lesson.section("The trap: using a stream twice",
                 "The same stream always gives the same numbers, so each call needs a fresh one.");
  lesson.check_rejects("a stream fixed in the kernel",
                       launches_of_one_stream_differ(lesson.seed(), sample_size));
  lesson.check_finds("its words are drawn twice", "repeat");

  start_new_history();
  brownian::Simulation stuck = brownian::start_at_origin(lesson.seed(), particles);
  for (std::uint64_t step = 0; step < time_steps; ++step)
    step_with_new_generator(stuck, /*on_gpu=*/true);
  lesson.check_rejects("seeding again at each step", diffuses(stuck.particles, time_steps));
  lesson.check_finds("its kicks are drawn again", "repeat");

  // The practice GPU watches engines and not fills, so only statistics can catch this one.
  const gpurand::position at{lesson.seed(), 0, 0}, fresh{lesson.seed(), 1, 0};
  lesson.check_rejects("normals and coins from one stream",
                       coins_ignore_sizes(at, at, sample_size));
  lesson.check("normals and coins from two streams", coins_ignore_sizes(at, fresh, sample_size));
}

}  // namespace

int main(int argc, char** argv) {
  // The library's tuned kernel takes over from 2^20 normal floats, so both sizes are above that.
  Lesson program("06_philox_stateless", "numbers from (seed, stream, index)", /*steps=*/7,
                 /*n_on_card=*/10'000'000, /*n_in_practice=*/1'100'000);
  return program.run(argc, argv, [](Lesson& lesson) {
    lesson.begin(2 * sizeof(double), sizeof(double));
    if (lesson.runs_step(1)) step_1_rounds(lesson);
    if (lesson.runs_step(2)) step_2_counter_fill(lesson);
    if (lesson.runs_step(3)) step_3_four_at_once(lesson);
    if (lesson.runs_step(4)) step_4_library_fill(lesson);
    if (lesson.runs_step(5)) step_5_warp_counter(lesson);
    if (lesson.runs_step(6)) step_6_fresh_stream(lesson);
    if (lesson.runs_step(7)) step_7_random_walk(lesson);
    if (!lesson.runs_all()) return;
    application_brownian(lesson);
    application_shapes(lesson);
    trap_stream_used_twice(lesson);
  });
}
