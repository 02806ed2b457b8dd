#include "../../grading/named_states.hpp"
#include "ring.hpp"

void launch_points(curandState* states, float* xy, unsigned n);

namespace course {
namespace {

class Finders {
 public:
  Finders(Seed seed, std::size_t n) : Finders(NamedStates(seed, n)) {}
  explicit Finders(const NamedStates& start) : reference_(start), states_(start.states()) {
    states_.call_it("states");
    reference_.name_next(32, &NamedStates::uniform, named_);
  }

  Map next_points() {
    Map map = named_;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      NamedDraw<float> x{}, y{};
      do {
        x = reference_.uniform(i), y = reference_.uniform(i);
      } while (!is_in_ring(x.value, y.value));
      for (const auto& draw : {x, y}) map.expect(draw.value, draw.name, i);
    }
    return map.record_output<float>([&](float* xy) {
      launch_points(states_.data(), xy, static_cast<unsigned>(states_.size()));
    });
  }

 private:
  NamedStates reference_;
  GuardedArray<curandState> states_;
  Map named_{"xy"};
};

// A state whose next 44 tries all miss. One point in two million is so unlucky.
curandState unlucky_state(Seed seed) {
  curandState state, before_the_misses;
  curand_init(seed, 0, 0, &state);
  for (int misses = 0; misses < 44;) {
    if (misses == 0) before_the_misses = state;
    const float x = curand_uniform(&state), y = curand_uniform(&state);
    misses = is_in_ring(x, y) ? 0 : misses + 1;
  }
  return before_the_misses;
}

Verdict all_in_the_ring(const Map& map) {
  if (Verdict written = map.all_written(); !written.passed()) return written;
  for (std::size_t i = 0; i < map.size(); i += 2) {
    const double x = map.yours(i).value.value_or(0), y = map.yours(i + 1).value.value_or(0);
    if (is_in_ring(x, y)) continue;
    return verdict(false, format("(%.3f, %.3f) from thread %zu", x, y, i / 2),
                   "a point in the ring");
  }
  return verdict(true, "", "");
}

Verdict in_the_ring(Seed seed) { return all_in_the_ring(Finders(seed, 512).next_points()); }

Verdict never_gives_up(Seed seed) {
  std::vector<curandState> states = NamedStates(other_seed(seed), 256).states();
  states[0] = unlucky_state(seed);
  return with("a thread 0 that misses 44 times",
              all_in_the_ring(Finders(NamedStates(states)).next_points()));
}

Verdict first_hit(Seed seed) { return Finders(seed, 512).next_points().right_values(); }

Verdict later_launches(Seed seed) {
  Finders finders(seed, 500);
  const OneHistory all_launches;
  return for_each("n = 500, and launch", {1, 2, 3},
                  [&](std::size_t) { return finders.next_points().right_values(); });
}

}  // namespace

std::vector<Check> checks() {
  return {{"every thread finds a point in the ring", 1, in_the_ring},
          {"even the unluckiest thread finds one", 1, never_gives_up},
          {"each try takes the next two draws as they are, and the first hit counts", 2, first_hit},
          {"any n works, and each launch finds new points", 3, later_launches}};
}

}  // namespace course
