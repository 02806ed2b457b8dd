// Lesson 05: runs each MTGP32 generator, checks it against the CPU and shows its cost, and then
// simulates a magnet with it.
#include <algorithm>
#include <string>
#include <vector>

#include "checks/statistics.hpp"
#include "application/ising.hpp"
#include "application/large_lattice.hpp"
#include "mtgp_shared.hpp"
#include "program/lesson.hpp"
#include "steps/traps.hpp"

namespace {

using namespace course;
using namespace mtgp_shared;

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

// For the counts and the findings, which a card does not print.
void explain_in_practice(const Lesson& lesson, const std::string& text) {
  if (practice::active) lesson.explain(text);
}

// Every thread of the grid draws `draws` times in this work. A card shows its time, and the
// practice GPU shows what one thread does for one draw.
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

std::vector<float> run_reference(Lesson& lesson) {
  lesson.section("The reference: MTGP32, one word at a time on the CPU");
  lesson.explain(
      "The MTGP32 generator remembers its last 351 words, and makes each new word from a few of "
      "them. On the GPU, the 256 threads of a block share one such state and make 256 words at "
      "once. Each step below runs " +
      format_count(blocks) +
      " such blocks, and must give exactly the numbers that the CPU gives here.");
  Reference reference(lesson.seed(), blocks);
  std::vector<float> values(lesson.n());
  const double seconds = cpu_seconds([&] { reference.fill(values.data(), values.size()); });
  lesson.timing("CPU fill", seconds, static_cast<double>(values.size()));
  lesson.check("stays in its interval", in_range(values, above_zero_to_one));
  lesson.check("looks uniform", looks_uniform(values));
  const auto next = next_values(Memory::cpu, reference, Sample(values).size());
  lesson.check("the next fill is new", no_overlap(values, next));
  return values;
}

template <class Generator>
void run_generator(Lesson& lesson, const std::vector<float>& values,
                   const std::vector<std::uint32_t>& folded) {
  const unsigned draws = scaled(lesson, full_draws);
  const std::string label = format_count(draws) + " draws a thread";
  States states(lesson.seed(), blocks);
  const auto launch = [&](std::uint32_t* out, std::size_t /*n*/) {
    fold_draws<Generator>(states, draws, out);
  };
  lesson.check(label + " equal the CPU's",
               equal_values(gpu_output<std::uint32_t>(grid_threads, launch), folded));
  const DeviceArray<std::uint32_t> out(grid_threads);
  cost_of_draws(
      lesson, practice::active ? "for each draw" : label, [&] { launch(out.data(), out.size()); },
      draws);
  if (!practice::active) {  // only nvcc knows a kernel's attributes
    lesson.note("shared memory a block", format_count(shared_bytes<Generator>()) + " bytes");
  }
  lesson.explain("The same generator now fills an array.");
  lesson.gpu_step([&] { return Filler<Generator>(lesson.seed(), blocks); }, values);
}

void run_own_kernel(Lesson& lesson) {
  lesson.section("Step 3: a kernel of your own: random walks");
  lesson.explain(
      "Every thread takes 100 random steps to the left or the right. Its kernel loads the "
      "generator, draws from it, and stores it again.");
  constexpr unsigned steps = 100;
  States states(lesson.seed(), blocks);
  const auto ends = gpu_output<std::int64_t>(grid_threads, [&](std::int64_t* out, std::size_t) {
    random_walks(states, blocks, max_threads, steps, out);
  });
  lesson.check("equals the CPU reference",
               equal_values(ends, Reference(lesson.seed(), blocks).random_walks(steps)));
}

void run_steps(Lesson& lesson) {
  const std::vector<float> values = run_reference(lesson);
  const auto folded = Reference(lesson.seed(), blocks).fold_draws(scaled(lesson, full_draws));

  lesson.section("Step 1: the state in global memory");
  lesson.explain(
      "This is MTGP32 as cuRAND ships it. Every draw goes to global memory for the state.");
  explain_in_practice(
      lesson,
      "The first count is what one thread does for one draw. A load from global memory is slow, "
      "and an access to shared memory is quick. At a barrier, the thread waits for its whole "
      "block.");
  run_generator<StockGenerator>(lesson, values, folded);

  lesson.section("Step 2: the state in shared memory");
  lesson.explain(
      "The block copies its state to shared memory, draws from it there, and writes it back at the "
      "end. So a draw no longer loads from global memory.");
  run_generator<SharedGenerator>(lesson, values, folded);

  run_own_kernel(lesson);

  lesson.section("Step 4: the rest in registers");
  lesson.explain(
      "Only the words stay in shared memory. The generator's constants move to registers, and the "
      "threads wait for each other once a draw, not twice.");
  run_generator<TunedGenerator>(lesson, values, folded);
}

template <class Model>
std::vector<double> measure(Model model, unsigned sweeps) {
  model.run(sweeps / 3);
  model.take_energies();  // these still remember the ordered start
  model.run(sweeps);
  return model.take_energies();
}

template <class Generator>
void run_ising_on_gpu(Lesson& lesson, const std::string& name,
                      const std::vector<double>& expected) {
  const unsigned sweeps = scaled(lesson, full_sweeps);
  Ising<Generator> model(lesson.seed(), blocks);
  lesson.check(name + ": energies equal the CPU's",
               equal_values(measure(Ising<Generator>(lesson.seed(), blocks), sweeps), expected));
  cost_of_draws(
      lesson, name + ": " + format_count(sweeps) + " sweeps in one launch",
      [&] { model.run(sweeps); }, sweeps);
  const auto launch_each = [&] {
    for (unsigned sweep = 0; sweep < sweeps; ++sweep) model.run(1);
  };
  cost_of_draws(lesson, name + ": one launch a sweep", launch_each, sweeps);
}

void check_energy(Lesson& lesson, unsigned lattices, unsigned sweeps) {
  const Estimate energy =
      estimate_over_replicas(measure(Ising<TunedGenerator>(lesson.seed(), lattices), sweeps));
  lesson.check(format("%u lattices: energy per spin is %.6f", lattices, exact_energy_per_spin),
               within_error_bar(energy.mean, exact_energy_per_spin, energy.standard_error));
}

void run_ising(Lesson& lesson) {
  lesson.section("Application: the Ising model of a magnet");
  lesson.explain(
      "Each site of a lattice holds a spin, up or down. Neighbours that agree have less energy, "
      "and heat flips spins at random. A sweep offers every spin one flip. Each block runs one "
      "lattice of 16 x 16 at the critical temperature, where the magnet loses its order.");
  if (!is_small_run(lesson)) {
    lesson.explain("After +- stands the error that chance explains.");
    check_energy(lesson, /*lattices=*/32, /*sweeps=*/180);
    if (!practice::active) check_energy(lesson, max_blocks, full_sweeps);
  }
  lesson.explain(
      "Loading the generator is paid once a launch, so shared memory helps only when a launch "
      "makes many sweeps.");
  explain_in_practice(lesson,
                      "The counts are for one thread in one sweep. Watch the global loads come "
                      "back when each sweep has a launch of its own.");
  const std::vector<double> energies =
      measure(IsingReference(lesson.seed(), blocks), scaled(lesson, full_sweeps));
  run_ising_on_gpu<StockGenerator>(lesson, "stock", energies);
  run_ising_on_gpu<SharedGenerator>(lesson, "shared", energies);
  run_ising_on_gpu<TunedGenerator>(lesson, "tuned", energies);
}

constexpr unsigned large_sweeps = 1600;
constexpr Chain cold{2.0, Start::all_up, large_sweeps};
constexpr Chain critical{critical_temperature, Start::random, large_sweeps / 2};
constexpr Chain hot{3.5, Start::random, large_sweeps / 2};

Verdict has_exact_energy(const History& history, Chain chain) {
  const Estimate energy = settled_energy(history);
  return within_error_bar(energy.mean, onsager_energy(chain.temperature), energy.standard_error);
}

void run_large_lattice(Lesson& lesson, const std::string& name, Chain chain) {
  const History history = run_chain_on_cpu(lesson.seed(), chain);
  lesson.plot(name, history.spins);
  lesson.plot("temperatures", chain.temperature);
  if (chain.temperature == critical_temperature) {
    lesson.note(name + ": energy per spin",
                format("%.2f, and slow to settle", settled_energy(history).mean));
  } else {
    lesson.check(name + format(": energy per spin is %.5f", onsager_energy(chain.temperature)),
                 has_exact_energy(history, chain));
  }
  chain.sweeps = scaled(lesson, full_large_sweeps);
  lesson.check("  the GPU flips the same spins",
               equal_values(run_chain_on_gpu(lesson.seed(), chain).spins,
                            run_chain_on_cpu(lesson.seed(), chain).spins));
}

void run_large_lattices(Lesson& lesson) {
  lesson.section("A larger lattice: cold, critical and hot");
  lesson.explain(
      "Here are 96 x 96 spins at three temperatures, and --picture FILE shows them. Away from the "
      "critical temperature, their energy must match Onsager's exact formula. That takes a long "
      "run, which the CPU reference makes. The GPU repeats its first sweeps.");
  run_large_lattice(lesson, "cold", cold);
  run_large_lattice(lesson, "critical", critical);
  run_large_lattice(lesson, "hot", hot);
}

void plot_forgetting(Lesson& lesson) {
  constexpr double temperature = 2.5;
  constexpr unsigned sweeps = 100;
  lesson.plot("chain_temperature", temperature);
  lesson.plot("exact_energy", onsager_energy(temperature));
  // Each has its own seed, since the same words would pull the two chains together.
  lesson.plot("from_all_up",
              run_chain_on_cpu(lesson.seed(), {temperature, Start::all_up, sweeps}).energies);
  lesson.plot("from_random",
              run_chain_on_cpu(lesson.seed() + 1, {temperature, Start::random, sweeps}).energies);
}

// A card may hang at a barrier that some threads miss, so only the practice GPU makes this mistake.
void show_draw_under_if(Lesson& lesson) {
  lesson.section("A trap: drawing under an if");
  lesson.explain(
      "Only 200 of a block's 256 threads draw, and the others return early. They miss a barrier, "
      "and leave holes in the ring. This launch looks right, but the next one reads the holes.");
  if (!practice::active) {
    return lesson.explain("A card may hang on this. Add --cpu to see it on the practice GPU.");
  }
  lesson.explain("The practice GPU also sees the mistake itself. Its report is called a finding.");
  constexpr unsigned n = 200;
  States states(lesson.seed(), 1);
  Reference reference(lesson.seed(), 1);
  const auto draw_is_right = [&](unsigned threads) {
    return equal_values(draw_in_some_threads(states, threads),
                        next_values(Memory::cpu, reference, threads));
  };
  start_new_history();
  lesson.check("this launch equals the CPU reference", draw_is_right(n));
  lesson.check_finds("threads miss a barrier", "barrier");
  lesson.check_rejects("the next launch is wrong", draw_is_right(max_threads));
}

void show_forgotten_store(Lesson& lesson) {
  lesson.section("A trap: the state is never stored");
  lesson.explain(
      "A kernel that stages its state and forgets to store it gets the same words at every "
      "launch.");
  States states(lesson.seed(), 1);
  const OneHistory both_launches;
  const std::vector<float> first = draw_without_store(states);
  lesson.check_rejects("the next launch is not new", no_overlap(first, draw_without_store(states)));
  lesson.check_finds("a launch repeats the last", "repeat");

  lesson.explain(
      "What would that do to the magnet? The CPU reference gives the cold lattice the same words "
      "in every sweep, and the energy comes out wrong.");
  const Chain chain{cold.temperature, cold.start, large_sweeps / 4};
  lesson.check_rejects(
      "the same words in every sweep",
      has_exact_energy(run_chain_on_cpu(lesson.seed(), chain, /*forget_store=*/true), chain));
}

void run(Lesson& lesson) {
  lesson.begin(2 * sizeof(float), sizeof(float));
  run_steps(lesson);
  run_ising(lesson);
  run_large_lattices(lesson);
  if (lesson.wants_picture()) plot_forgetting(lesson);
  show_draw_under_if(lesson);
  show_forgotten_store(lesson);
}

}  // namespace

int main(int argc, char** argv) {
  return Lesson("05_mtgp_shared", "one generator a block, in shared memory",
                /*n_on_card=*/10'000'000, /*n_in_practice=*/100'000)
      .run(argc, argv, run);
}
