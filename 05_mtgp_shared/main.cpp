// Runs, checks and measures the steps of lesson 05, in the order of its page.
// Run it in the course's top folder:  ./course run 05
#include <algorithm>
#include <string>
#include <vector>

#include "application/experiments.hpp"
#include "checks/statistics.hpp"
#include "mtgp_shared.hpp"
#include "program/lesson.hpp"
#include "steps/traps.hpp"

using namespace course;
using namespace mtgp_shared;

namespace {

// The practice GPU runs one thread at a time, so it gets fewer blocks and shorter kernels.
constexpr unsigned blocks = practice::active ? 2 : max_blocks;
constexpr unsigned full_draws = practice::active ? 200 : 1000;
constexpr unsigned full_sweeps = practice::active ? 60 : 1500;
constexpr unsigned full_large_sweeps = practice::active ? 10 : 200;
constexpr std::size_t grid_threads = std::size_t{blocks} * max_threads;

// A small n asks for short kernels too: compute-sanitizer would take minutes over the full ones.
bool is_small_run(const Lesson& lesson) { return lesson.n() < 10'000; }

unsigned scaled(const Lesson& lesson, unsigned count) {
  return is_small_run(lesson) ? std::max(count / 100, 3U) : count;
}

// Every thread draws `draws` times in this work. A card shows its time, and the practice GPU shows
// what one thread does for one draw.
void cost_of_draws(const Lesson& lesson, const std::string& label, const Work& work,
                   unsigned draws) {
  const double all_draws = double{grid_threads} * draws;
  if (!practice::active) return lesson.cost(label, work, all_draws);
  start_new_history();
  const practice::Counts counts = practice::count(work);
  start_new_history();
  // A load is counted once for its warp, and a barrier once for its block.
  constexpr unsigned warp_threads = 32;
  const auto each = [&](std::uint64_t count) { return static_cast<double>(count) / all_draws; };
  lesson.count(label, format("%.1f global loads, %.1f shared accesses, %.1f barriers",
                             each(counts.loads.requests * warp_threads),
                             each(counts.shared_accesses), each(counts.barriers * max_threads)));
}

// What all three generators must give: a filled array, and each thread's many draws as one word.
struct Expected {
  std::vector<float> values;
  std::vector<std::uint32_t> folded;
};

Expected the_reference(Lesson& lesson) {
  lesson.section("The reference: MTGP32, one word at a time on the CPU",
                 "Every step below must give exactly the numbers that the CPU gives here.");
  Reference reference(lesson.seed(), blocks);
  std::vector<float> values(lesson.n());
  const double seconds = cpu_seconds([&] { reference.fill(values.data(), values.size()); });
  lesson.timing("CPU fill", seconds, static_cast<double>(values.size()));
  lesson.check("stays in its interval", in_range(values, above_zero_to_one));
  lesson.check("looks uniform", looks_uniform(values));
  const auto next = next_values(Memory::cpu, reference, Sample(values).size());
  lesson.check("the next fill is new", no_overlap(values, next));
  return {std::move(values),
          Reference(lesson.seed(), blocks).fold_draws(scaled(lesson, full_draws))};
}

template <class Generator>
void run_generator(Lesson& lesson, const Expected& expected) {
  lesson.gpu_step([&] { return Filler<Generator>(lesson.seed(), blocks); }, expected.values);
  const unsigned draws = scaled(lesson, full_draws);
  const std::string label = format_count(draws) + " draws a thread";
  States states(lesson.seed(), blocks);
  const auto launch = [&](std::uint32_t* out, std::size_t) {
    fold_draws<Generator>(states, draws, out);
  };
  lesson.check(label + " equal the CPU's",
               equal_values(gpu_output<std::uint32_t>(grid_threads, launch), expected.folded));
  const DeviceArray<std::uint32_t> out(grid_threads);
  const auto draw = [&] { launch(out.data(), out.size()); };
  cost_of_draws(lesson, practice::active ? "one draw of one thread" : label, draw, draws);
  if (!practice::active) {  // only nvcc knows a kernel's attributes
    lesson.note("shared memory a block", format_count(shared_bytes<Generator>()) + " bytes");
  }
}

void step_1_stock_generator(Lesson& lesson, const Expected& expected) {
  lesson.section("Step 1: cuRAND as it comes",
                 "Every draw fetches the state from global memory, which is slow.");
  run_generator<StockGenerator>(lesson, expected);
}

void step_2_shared_generator(Lesson& lesson, const Expected& expected) {
  lesson.section("Step 2: stage the state in shared memory",
                 "The block copies its state to fast shared memory, and draws from it there.");
  run_generator<SharedGenerator>(lesson, expected);
}

void step_3_own_kernel(Lesson& lesson) {
  lesson.section("Step 3: call it from your own kernel",
                 "Every thread takes 100 random steps to the left or the right.");
  constexpr unsigned steps = 100;
  States states(lesson.seed(), blocks);
  const auto ends = gpu_output<std::int64_t>(grid_threads, [&](std::int64_t* out, std::size_t) {
    random_walks(states, blocks, max_threads, steps, out);
  });
  lesson.check("equals the CPU reference",
               equal_values(ends, Reference(lesson.seed(), blocks).random_walks(steps)));
}

void step_4_tuned_generator(Lesson& lesson, const Expected& expected) {
  lesson.section("Step 4: tune it",
                 "The offset and the tables move to registers, so a draw needs only one barrier.");
  run_generator<TunedGenerator>(lesson, expected);
}

template <class Generator>
void run_ising(Lesson& lesson, const std::string& name, const std::vector<double>& expected) {
  const unsigned sweeps = scaled(lesson, full_sweeps);
  Ising<Generator> model(lesson.seed(), blocks);
  lesson.check(name + ": energies equal the CPU's",
               equal_values(measure(Ising<Generator>(lesson.seed(), blocks), sweeps), expected));
  const auto launch_once = [&] { model.run(sweeps); };
  const auto launch_each = [&] {
    for (unsigned sweep = 0; sweep < sweeps; ++sweep) model.run(1);
  };
  cost_of_draws(lesson, name + ": " + format_count(sweeps) + " sweeps in one launch", launch_once,
                sweeps);
  cost_of_draws(lesson, name + ": one launch a sweep", launch_each, sweeps);
}

void application_ising(Lesson& lesson) {
  lesson.section(
      "Application: the Ising model",
      "Each block simulates a magnet of 16 x 16 spins; a sweep offers every spin one flip.");
  if (!is_small_run(lesson)) {
    check_energy(lesson, /*lattices=*/32, /*sweeps=*/180);
    if (!practice::active) check_energy(lesson, max_blocks, full_sweeps);
  }
  const auto energies = measure(IsingReference(lesson.seed(), blocks), scaled(lesson, full_sweeps));
  run_ising<StockGenerator>(lesson, "cuRAND", energies);
  run_ising<SharedGenerator>(lesson, "staged", energies);
  run_ising<TunedGenerator>(lesson, "tuned", energies);
}

void application_large_lattices(Lesson& lesson) {
  lesson.section(
      "A larger lattice: cold, critical and hot",
      "When they are cold or hot, 96 x 96 spins must have the energy that theory gives.");
  const unsigned gpu_sweeps = scaled(lesson, full_large_sweeps);
  check_large_lattice(lesson, "cold", cold, gpu_sweeps);
  check_large_lattice(lesson, "critical", critical, gpu_sweeps);
  check_large_lattice(lesson, "hot", hot, gpu_sweeps);
  if (lesson.wants_picture()) plot_forgetting(lesson);
}

void trap_draw_under_if(Lesson& lesson) {
  lesson.section(
      "The trap: drawing under an if",
      "Only 200 of 256 threads draw, which leaves holes in the ring for the next launch.");
  if (!practice::active) return lesson.note("a card may hang on this", "add --cpu to see it");
  States states(lesson.seed(), 1);
  Reference reference(lesson.seed(), 1);
  const auto draw_is_right = [&](unsigned threads) {
    return equal_values(draw_in_some_threads(states, threads),
                        next_values(Memory::cpu, reference, threads));
  };
  start_new_history();
  lesson.check("this launch equals the CPU reference", draw_is_right(200));
  lesson.check_finds("threads miss a barrier", "barrier");
  lesson.check_rejects("the next launch is wrong", draw_is_right(max_threads));
}

void trap_forgotten_store(Lesson& lesson) {
  lesson.section("The trap: the state is never stored",
                 "A kernel that forgets to store its state gets the same words at every launch.");
  States states(lesson.seed(), 1);
  const OneHistory both_launches;
  const std::vector<float> first = draw_without_store(states);
  lesson.check_rejects("the next launch is not new", no_overlap(first, draw_without_store(states)));
  lesson.check_finds("a launch repeats the last", "repeat");
  const Chain chain{cold.temperature, cold.start, large_sweeps / 4};
  const History history = run_chain_on_cpu(lesson.seed(), chain, /*forget_store=*/true);
  lesson.check_rejects("the cold magnet's energy is wrong", has_exact_energy(history, chain));
}

}  // namespace

int main(int argc, char** argv) {
  Lesson program("05_mtgp_shared", "one generator a block, in shared memory", /*steps=*/4,
                 /*n_on_card=*/10'000'000, /*n_in_practice=*/100'000);
  return program.run(argc, argv, [](Lesson& lesson) {
    lesson.begin(2 * sizeof(float), sizeof(float));
    const Expected expected = the_reference(lesson);
    if (lesson.runs_step(1)) step_1_stock_generator(lesson, expected);
    if (lesson.runs_step(2)) step_2_shared_generator(lesson, expected);
    if (lesson.runs_step(3)) step_3_own_kernel(lesson);
    if (lesson.runs_step(4)) step_4_tuned_generator(lesson, expected);
    if (!lesson.runs_all()) return;
    application_ising(lesson);
    application_large_lattices(lesson);
    trap_draw_under_if(lesson);
    trap_forgotten_store(lesson);
  });
}
