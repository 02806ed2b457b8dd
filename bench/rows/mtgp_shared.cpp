// Lesson 05: MTGP32 in global memory, in shared memory and tuned.
#include "mtgp_shared.hpp"

#include "application/ising.hpp"
#include "fill.hpp"

namespace bench {
namespace {

namespace mtgp = mtgp_shared;

constexpr std::size_t threads = std::size_t{mtgp::max_blocks} * mtgp::max_threads;
constexpr unsigned draws = 1000;  // for each thread

std::shared_ptr<mtgp::States> set_up_states(Trial& trial) {
  auto states = set_up(trial, [] { return mtgp::States(seed); });
  trial.state_bytes = states->state_bytes();
  return states;
}

const std::vector<std::uint32_t>& folded_on_cpu() {
  static const std::vector<std::uint32_t> folded = mtgp::Reference(seed).fold_draws(draws);
  return folded;
}

template <class Generator>
Trial fold_draws(std::size_t) {
  Trial trial;
  const Array<std::uint32_t> out(Memory::gpu, threads);
  trial.call = [states = set_up_states(trial), out] {
    mtgp::fold_draws<Generator>(*states, draws, out.data());
  };
  trial.array_bytes = out.bytes();
  trial.call();
  require("equal to the CPU reference", course::equal_values(out.values(), folded_on_cpu()));
  return trial;
}

Trial random_walks(std::size_t) {
  Trial trial;
  const Array<std::int64_t> ends(Memory::gpu, threads);
  trial.call = [states = set_up_states(trial), ends] {
    mtgp::random_walks(*states, mtgp::max_blocks, mtgp::max_threads, draws, ends.data());
  };
  trial.array_bytes = ends.bytes();
  trial.call();
  require("equal to the CPU reference",
          course::equal_values(ends.values(), mtgp::Reference(seed).random_walks(draws)));
  return trial;
}

template <class Generator, bool LaunchPerSweep>
Trial ising(std::size_t) {
  Trial trial;
  const auto model = set_up(trial, [] { return mtgp::Ising<Generator>(seed); });
  const auto run = [model](unsigned sweeps) {
    if (!LaunchPerSweep) return model->run(sweeps);
    for (unsigned sweep = 0; sweep < sweeps; ++sweep) model->run(1);
  };
  trial.call = [run] { run(draws); };
  trial.state_bytes = model->state_bytes();

  constexpr unsigned checked_sweeps = 25;  // a thousand would take the CPU a second
  mtgp::IsingReference reference(seed);
  reference.run(checked_sweeps);
  run(checked_sweeps);
  require("energies equal to the CPU reference",
          course::equal_values(model->take_energies(), reference.take_energies()));
  return trial;
}

template <class Generator>
Fill<float> add_generator(const std::string& method) {
  constexpr std::size_t n = threads * draws;
  add_row({"mtgp_draws", method, n, Clock::gpu, fold_draws<Generator>});
  add_row({"ising", method, n, Clock::gpu, ising<Generator, false>});
  add_row({"ising", method + "_per_sweep", n, Clock::gpu, ising<Generator, true>});

  Fill<float> fill{method, [](std::size_t) { return filler(mtgp::Filler<Generator>(seed)); },
                   [](std::size_t count) { return first_values(mtgp::Reference(seed), count); },
                   course::above_zero_to_one};
  add_uniform(fill);
  return fill;
}

void add_rows() {
  add_generator<mtgp::StockGenerator>("mtgp_global");
  add_generator<mtgp::SharedGenerator>("mtgp_shared");
  add_call_costs(add_generator<mtgp::TunedGenerator>("mtgp_tuned"));
  add_row({"random_walk", "mtgp_shared", threads * draws, Clock::gpu, random_walks});
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
