#include <algorithm>
#include <cinttypes>
#include <numeric>

#include "application/brownian/checkpoint.hpp"
#include "checks/statistics.hpp"
#include "steps/known_answers.hpp"
#include "philox_stateless.hpp"
#include "program/lesson.hpp"

using namespace course;
using namespace philox_stateless;

namespace {

constexpr std::size_t demonstration_size = 100'000;

// For the steps that do much work for each item: enough items to judge, and no more than --n asks.
std::uint32_t items(const Lesson& lesson, std::size_t most) {
  return static_cast<std::uint32_t>(std::clamp<std::size_t>(lesson.n(), 10'000, most));
}

// Only the practice GPU prints counts.
void explain_counts(const Lesson& lesson, const std::string& text) {
  if (practice::active) lesson.explain(text);
}

void show_rounds(Lesson& lesson) {
  lesson.section("Step 1: the rounds");
  lesson.explain(
      "Philox scrambles a counter into 128 random bits, by repeating one small step, called a "
      "round. Add 1 to the counter, and half of those bits should change. This is the share that "
      "does.");
  const std::vector<double> shares = flipped_shares(lesson.seed());
  for (const int rounds : {1, 2, 3, 4, 7, 10}) {
    lesson.note(format("after round %d", rounds), format("%.1f%%", 100 * shares[rounds - 1]));
  }
  const std::uint32_t word = gpurand::value_at({20111115, 0, 9999}, gpurand::bits32());
  lesson.check("the C++ standard's 10000th word",
               equal_values<std::uint32_t>({word}, {1955073260}));
}

void show_counter_fill(Lesson& lesson) {
  lesson.section("Step 2: numbers from (seed, stream, index)");
  lesson.explain(
      "A stream is one very long list of random numbers, and an index is a place in that list. "
      "Each element is computed from its own index, so it does not matter which thread computes "
      "it.");
  const gpurand::position at{lesson.seed(), 0, 0};
  const std::size_t n = lesson.n();
  const std::vector<float> expected = counter_fill_reference(at, n);
  lesson.check("in [0, 1)", in_range(expected, zero_to_below_one));
  lesson.check("uniform", looks_uniform(expected));
  for (const LaunchShape shape : {LaunchShape{160, 96}, LaunchShape{2048, 256}}) {
    const auto launch = [&](float* out, std::size_t) { counter_fill(at, out, n, shape); };
    lesson.check(format("%u x %u threads equal the CPU", shape.blocks, shape.threads),
                 equal_values(gpu_output<float>(n, launch), expected));
  }
  const DeviceArray<float> out(n);
  explain_counts(lesson,
                 "A warp, a group of 32 threads, stores together. Memory moves in sectors of 32 "
                 "bytes, so 32 floats need at least 4 sectors. A float has 4 bytes, so 4 bytes "
                 "moved for each value means that no state is loaded or stored.");
  const auto fill = [&] { counter_fill(at, out.data(), n, {2048, 256}); };
  lesson.cost("fill", fill, static_cast<double>(n), out.data());
}

void show_four_at_once(Lesson& lesson) {
  lesson.section("Step 3: four at once");
  lesson.explain(
      "Philox makes four numbers at a time, and step 2 threw three of them away. Here a thread "
      "keeps all four. The numbers stay the same.");
  const std::size_t n = lesson.n();
  const auto fill = [&](float* out, std::size_t) { four_at_once_fill(lesson.seed(), 0, out, n); };
  lesson.check("equals the CPU", equal_values(gpu_output<float>(n, fill),
                                              counter_fill_reference({lesson.seed(), 0, 0}, n)));
  const DeviceArray<float> out(n);
  explain_counts(lesson,
                 "Each store is now four times as wide, so there are a quarter as many stores, and "
                 "a quarter as many Philox blocks. The bytes that move are the same.");
  lesson.cost("fill", [&] { fill(out.data(), n); }, static_cast<double>(n), out.data());
}

// One bulk fill: its cost on each processor, and their bits compared.
template <class Distribution, class T = typename Distribution::value_type>
std::vector<T> show_fill(Lesson& lesson, const std::string& name,
                         const Distribution& distribution) {
  const std::size_t n = lesson.n();
  const auto fill = [&](T* out, gpurand::target on) {
    gpurand::fill({lesson.seed(), 0, 0}, distribution, out, n, on);
  };
  std::vector<T> values(n);
  lesson.timing(name + " on the CPU",
                median_cpu_seconds([&] { fill(values.data(), gpurand::cpu()); }),
                static_cast<double>(n));
  const DeviceArray<T> out(n);
  const auto on_gpu = [&] { fill(out.data(), gpurand::gpu()); };
  lesson.cost(name + " on the GPU", on_gpu, static_cast<double>(n), out.data());
  lesson.check("the same bits on both", equal_values(out.to_host(), values));
  return values;
}

void show_library(Lesson& lesson) {
  lesson.section("Step 4: the library's fills");
  lesson.explain(
      "The library fills a whole array in one call, with a tuned kernel or on the CPU, and both "
      "give the same bits. M/s is millions of values a second, and G/s is billions.");
  explain_counts(
      lesson,
      "The tuned kernel stores 512 bytes at a time, as step 3 does. The end of an array, "
      "and all of a small one, get narrower stores, which lowers that average.");
  lesson.check("uniform",
               looks_uniform(show_fill(lesson, "uniform floats", gpurand::uniform<float>())));
  lesson.check("normal",
               looks_normal(show_fill(lesson, "normal floats", gpurand::normal<float>())));
  lesson.check("normal",
               looks_normal(show_fill(lesson, "normal doubles", gpurand::normal<double>())));
}

void show_warp_counter(Lesson& lesson) {
  lesson.section("Step 5: a rand() without arguments");
  lesson.explain(
      "Each warp, a group of 32 threads, counts its own draws. The numbers are good, but they "
      "belong to threads again. They change with the number of threads, and when other threads "
      "take a detour and draw once more.");
  const auto values = [&](LaunchShape shape, bool detour) {
    auto drawn = gpu_output<float>(demonstration_size, [&](float* out, std::size_t n) {
      warp_counter_fill(lesson.seed(), 0, out, n, shape, detour);
    });
    lesson.check(format("%u blocks%s equal the CPU", shape.blocks, detour ? " with a detour" : ""),
                 equal_values(drawn, warp_counter_reference(lesson.seed(), 0, demonstration_size,
                                                            shape, detour)));
    return drawn;
  };
  const auto usual = values({160, 128}, false), wider = values({348, 128}, false);
  const auto diverged = values({160, 128}, true);
  lesson.check("uniform", looks_uniform(usual));
  lesson.check_rejects("another number of threads", equal_values(wider, usual));
  lesson.check_rejects("a neighbour's detour", equal_values(diverged, usual));
}

void show_fresh_streams(Lesson& lesson) {
  lesson.section("Step 6: an engine in the kernel, and a fresh stream for each launch");
  lesson.explain(
      "An engine gives one trial as many numbers as it asks for. Each trial here adds uniform "
      "numbers until their sum reaches 1, which takes e = 2.718 numbers on average. The figure "
      "after +- is the error that chance alone would typically cause. A correlation near 0 means "
      "that one launch tells nothing about the next.");
  const OneHistory both_launches;
  DrawsToReachOne trials(lesson.seed());
  const auto launch = [&](int stream) {
    auto draws = next_values<std::uint32_t>(Memory::gpu, trials, demonstration_size);
    const gpurand::position at{lesson.seed(), static_cast<std::uint64_t>(stream), 0};
    lesson.check(format("launch %d equals the CPU", stream + 1),
                 equal_values(draws, draws_to_reach_one_reference(at, demonstration_size)));
    return draws;
  };
  const auto first = launch(0), second = launch(1);
  const double e = std::exp(1.0), variance = 3 * e - e * e;
  lesson.check(
      "it takes e uniforms to reach 1",
      within_error_bar(std::accumulate(first.begin(), first.end(), 0.0) / demonstration_size, e,
                       std::sqrt(variance / demonstration_size)));
  lesson.check("launches are uncorrelated", uncorrelated(first, second));

  const auto both = gpu_output<float>(2 * demonstration_size, [&](float* out, std::size_t) {
    fill_from_threads(lesson.seed(), {out, out + demonstration_size}, demonstration_size,
                      /*on_gpu=*/true);
  });
  const auto middle = both.begin() + demonstration_size;
  lesson.check("two host threads don't overlap",
               no_overlap(std::vector(both.begin(), middle), std::vector(middle, both.end())));
  lesson.note("a new seed, to use and to record", format("--seed 0x%016" PRIx64, choose_seed()));
}

void show_random_walks(Lesson& lesson) {
  lesson.section("Step 7: the quick engine, for many draws an item");
  lesson.explain(
      "Each walker tosses a coin 1,000 times, and steps right or left. Its squared distance from "
      "the start should then be 1,000 on average. The quick engine runs Philox only once for each "
      "walker, and makes the other numbers more cheaply.");
  explain_counts(lesson,
                 "Both engines draw one word for each toss. They differ in the arithmetic behind a "
                 "word, which only a card's time shows.");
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

constexpr std::size_t particles = 10'000;
constexpr std::uint64_t time_steps = 100;

// The mistake: each step starts from the seed again, so it repeats the step before.
void step_with_new_generator(brownian::Simulation& simulation, bool on_gpu) {
  simulation.generator = {simulation.generator.seed};
  advance(simulation, 1, on_gpu);
}

// A particle's path does not depend on the others, so a run of five gives the large run's first
// five.
void plot_paths(Lesson& lesson) {
  using namespace brownian;
  constexpr std::size_t shown = 5;
  Simulation sound = start_at_origin(lesson.seed(), shown), stuck = sound;
  for (std::uint64_t step = 0; step <= time_steps; ++step) {
    for (const Particle& p : sound.particles) lesson.plot("paths", std::vector{p.x, p.y});
    for (const Particle& p : stuck.particles) lesson.plot("stuck_paths", std::vector{p.x, p.y});
    advance(sound, 1, false);
    step_with_new_generator(stuck, false);
  }
  lesson.plot("particles", double{shown});
  lesson.plot("typical_distance", std::sqrt(4 * diffusion * time_step * time_steps));  // in x and y
}

void show_brownian(Lesson& lesson) {
  using namespace brownian;
  lesson.section("Application: Brownian dynamics");
  lesson.explain(
      "10,000 particles start at one point, and each takes 100 random kicks. Theory says that "
      "their squared distance from the start is then 6 on average. A second run stops half way, is "
      "saved, and goes on from there. A fingerprint is a short code made from all the particles' "
      "bits, and the two runs must end with the same one.");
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
  if (lesson.wants_picture()) plot_paths(lesson);
}

std::vector<float> sample(const Lesson& lesson, Shape shape, const AliasTable& table,
                          gpurand::position at) {
  const std::uint32_t n = items(lesson, demonstration_size);
  return gpu_output<float>(
      n, [&](float* out, std::size_t) { sample_on_gpu(shape, table, at, out, n); });
}

// The part of the x axis that a shape's histogram shows.
struct Histogram {
  const char* name;
  double low, high;
};

void plot_shape(Lesson& lesson, Shape shape, const std::vector<float>& values,
                Histogram histogram) {
  constexpr int pieces = 240;
  const std::string name = histogram.name;
  lesson.plot(name, values);
  for (int point = 0; point <= pieces; ++point) {
    const double x = histogram.low + (histogram.high - histogram.low) * point / pieces;
    lesson.plot(name + "_x", x);
    lesson.plot(name + "_cdf", exact_share_up_to(shape, x));
  }
}

void show_shapes(Lesson& lesson) {
  lesson.section("Application: from uniform to any shape");
  lesson.explain(
      "Four methods turn uniform numbers into other shapes. The CDF of a shape is the share of its "
      "values that are x or less. Each line gives the largest gap between that share in " +
      format_count(items(lesson, demonstration_size)) + " drawn values and the exact share.");
  gpurand::generator generator{lesson.seed()};
  const AliasTable loaded = make_alias_table(loaded_chances);
  const auto show = [&](const char* claim, Shape shape, Histogram histogram) {
    const std::vector<float> values = sample(lesson, shape, loaded, generator.next());
    lesson.check(claim, has_shape(shape, values));
    plot_shape(lesson, shape, values, histogram);
  };
  show("the inverse CDF gives an exponential", Shape::exponential, {"exponential", 0, 5});
  show("Box-Muller gives a normal", Shape::normal, {"normal", -3.5, 3.5});
  show("rejection gives an arch", Shape::arch, {"arch", 0, 1});
  show("an alias table gives a loaded die", Shape::die, {"die", 0.5, faces + 0.5});

  const auto every_dart =
      gpu_output<float>(items(lesson, demonstration_size), [&](float* out, std::size_t n) {
        gpurand::fill(generator.next(), gpurand::uniform<float>(), out, n, gpurand::gpu());
      });
  lesson.check_rejects("rejection that keeps every dart", has_shape(Shape::arch, every_dart));
  const AliasTable fair = make_alias_table({1, 1, 1, 1, 1, 1});
  lesson.check_rejects("a fair die for the loaded one",
                       has_shape(Shape::die, sample(lesson, Shape::die, fair, generator.next())));
}

// Does a mask of coin tosses tell nothing about how large the normal values are?
Verdict mask_ignores_sizes(gpurand::position normals_at, gpurand::position mask_at) {
  auto sizes = gpu_output<float>(demonstration_size, [&](float* out, std::size_t n) {
    gpurand::fill(normals_at, gpurand::normal<float>(), out, n, gpurand::gpu());
  });
  const auto mask =
      gpu_output<std::uint8_t>(demonstration_size, [&](std::uint8_t* out, std::size_t n) {
        gpurand::fill(mask_at, gpurand::bernoulli(0.5), out, n, gpurand::gpu());
      });
  for (float& size : sizes) size = std::abs(size);
  return uncorrelated(sizes, mask);
}

// The mistake: each launch has a new generator, so each gets stream 0.
Verdict launches_of_one_stream_differ(std::uint64_t seed) {
  start_new_history();
  const OneHistory both_launches;
  const auto launch = [&] {
    return next_values<std::uint32_t>(Memory::gpu, DrawsToReachOne(seed), demonstration_size);
  };
  return uncorrelated(launch(), launch());
}

void show_trap(Lesson& lesson) {
  lesson.section("The trap: using a stream twice");
  lesson.explain(
      "The same stream always gives the same numbers. A kernel with a fixed stream repeats itself. "
      "Particles that use one stream at every step get the same kick each time, and fly off in "
      "straight lines. Coin tosses that share a stream with normal values give away how large "
      "those values are.");
  lesson.check_rejects("a stream fixed in the kernel",
                       launches_of_one_stream_differ(lesson.seed()));
  lesson.check_finds("its words are drawn twice", "repeat");

  start_new_history();
  brownian::Simulation stuck = brownian::start_at_origin(lesson.seed(), particles);
  for (std::uint64_t step = 0; step < time_steps; ++step)
    step_with_new_generator(stuck, /*on_gpu=*/true);
  lesson.check_rejects("seeding again at each step", diffuses(stuck.particles, time_steps));
  lesson.check_finds("its kicks are drawn again", "repeat");

  // The practice GPU watches engines and not fills, so only statistics can catch this one.
  const gpurand::position at{lesson.seed(), 0, 0}, fresh{lesson.seed(), 1, 0};
  lesson.check_rejects("normals and coins from one stream", mask_ignores_sizes(at, at));
  lesson.check("normals and coins from two streams", mask_ignores_sizes(at, fresh));
}

}  // namespace

int main(int argc, char** argv) {
  // The library's tuned kernel takes over from 2^20 normal floats, so both sizes are above that.
  Lesson program("06_philox_stateless", "numbers from (seed, stream, index)", 10'000'000,
                 1'100'000);
  return program.run(argc, argv, [](Lesson& lesson) {
    lesson.begin(2 * sizeof(double), sizeof(double));
    show_rounds(lesson);
    show_counter_fill(lesson);
    show_four_at_once(lesson);
    show_library(lesson);
    show_warp_counter(lesson);
    show_fresh_streams(lesson);
    show_random_walks(lesson);
    show_brownian(lesson);
    show_shapes(lesson);
    show_trap(lesson);
  });
}
