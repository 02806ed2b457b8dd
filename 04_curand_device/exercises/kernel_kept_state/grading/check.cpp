#include "../../grading/named_states.hpp"

void launch_set_up(std::uint64_t seed, curandState* states, unsigned n);
void launch_round(curandState* states, float* best, unsigned n);

namespace course {
namespace {

Verdict plays(Seed seed, std::size_t n, const std::vector<std::size_t>& rounds) {
  const auto players = static_cast<unsigned>(n);
  const GuardedBuffer<curandState> states(Memory::gpu, n);
  const GuardedArray<float> best{std::vector<float>(n)};
  states.call_it("states");
  const OneHistory all_rounds;
  launch_set_up(seed, states.data(), players);

  NamedStates reference(seed, n);
  Map named("best");
  reference.name_next(2 * rounds.size(), &NamedStates::uniform, named);
  std::vector<NamedDraw<float>> records(n);
  const Verdict played = for_each("round", rounds, [&](std::size_t /*round*/) {
    Map map = named;
    for (std::size_t i = 0; i < n; ++i) {
      if (const auto draw = reference.uniform(i); draw.value > records[i].value) records[i] = draw;
      map.expect(records[i].value, records[i].name);
    }
    map.record(best, [&] { launch_round(states.data(), best.data(), players); });
    return map.right_values();
  });
  return all_of({played, with("the array states", states.guards_intact())}, "");
}

Verdict first_round(Seed seed) { return plays(seed, 512, {1}); }

Verdict later_rounds(Seed seed) { return plays(seed, 512, {1, 2, 3, 4}); }

Verdict any_size(Seed seed) {
  return for_each("n", {250, 1, 1000}, [&](std::size_t n) { return plays(seed, n, {1, 2}); });
}

}  // namespace

std::vector<Check> checks() {
  return {{"in the first round, each player draws from their own subsequence", 1, first_round},
          {"each later round goes on from the last, and keeps the best", 2, later_rounds},
          {"the last block may have spare threads", 3, any_size}};
}

}  // namespace course
