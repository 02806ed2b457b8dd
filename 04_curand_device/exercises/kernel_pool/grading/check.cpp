#include <set>

#include "../../grading/named_states.hpp"

void launch_fill(curandState* states, unsigned pool_size, unsigned* out, unsigned n);

namespace course {
namespace {

// The learner chooses which state fills which element. The expected map shows the best choice.
class Pool {
 public:
  Pool(Seed seed, std::size_t size) : reference_(seed, size), states_(reference_.states()) {
    states_.call_it("states");
    NamedStates ahead = reference_;
    for (std::size_t i = 0; i < most_draws * size; ++i) unused_.insert(ahead.word(i % size).value);
    reference_.name_next(most_draws, &NamedStates::word, named_);
  }

  Map fill(std::size_t n) {
    Map map = named_;
    for (std::size_t i = 0; i < n; ++i) {
      const auto [value, name] = reference_.word(i % states_.size());
      map.expect(value, name, i % states_.size());
    }
    return map.record_output<unsigned>([&](unsigned* out) {
      const auto pool_size = static_cast<unsigned>(states_.size()),
                 count = static_cast<unsigned>(n);
      launch_fill(states_.data(), pool_size, out, count);
    });
  }

  Verdict fills_with_fresh_words(std::size_t n) {
    const Map map = fill(n);
    if (Verdict written = map.all_written(); !written.passed()) return written;
    for (std::size_t i = 0; i < n; ++i) {
      const auto word = unused_.find(static_cast<unsigned>(map.yours(i).value.value_or(0)));
      if (word == unused_.end()) {
        return verdict(false, map.named(i).number_text() + format(" in out[%zu]", i),
                       "a word from curand() that no element has had");
      }
      unused_.erase(word);
    }
    return all_of({map.stays_inside(), states_.guards_intact()}, "");
  }

 private:
  static constexpr std::size_t most_draws = 64;  // of one state, in all of a pool's fills

  NamedStates reference_;
  GuardedArray<curandState> states_;
  std::multiset<unsigned> unused_;
  Map named_{"out"};
};

Verdict any_size(Seed seed) {
  return for_each("n", {2048, 1000, 1},
                  [&](std::size_t n) { return Pool(seed, 512).fills_with_fresh_words(n); });
}

Verdict later_fills(Seed seed) {
  Pool pool(seed, 512);
  const OneHistory all_fills;
  return for_each("fill", {1, 2, 3},
                  [&](std::size_t) { return pool.fills_with_fresh_words(5003); });
}

constexpr std::size_t budgeted_pool = 256, budgeted_n = 64 * budgeted_pool;

practice::Counts counts_of_a_fill(Seed seed) {
  return Pool(seed, budgeted_pool).fill(budgeted_n).counts();
}

Verdict coalesces(Seed seed) {
  Verdict result = stores_coalesce(counts_of_a_fill(seed).stores_to_array);
  if (!result.passed())
    remark("      Your numbers are sound. The expected map shares the elements in a faster way.");
  return result;
}

Verdict moves_little(Seed seed) {
  const practice::Counts counts = counts_of_a_fill(seed);
  const double bytes = 32.0 * static_cast<double>(counts.loads.sectors + counts.stores.sectors);
  return within_budget(bytes / budgeted_n, 16, "bytes moved for each word");
}

}  // namespace

std::vector<Check> checks() {
  return {{"every element gets a word of its own", 1, any_size},
          {"each fill goes on from the last", 3, later_fills},
          {"a warp's store touches only 4 sectors", 2, on_practice_gpu(coalesces)},
          {"at most 16 bytes are moved for each word", 3, on_practice_gpu(moves_little)}};
}

}  // namespace course
