#include "../../grading/named_states.hpp"

void set_up_pool(curandState* states, std::size_t pool_size, std::uint64_t seed);
void fill_from_pool(curandState* states, std::size_t pool_size, float* out, std::size_t n);

namespace course {
namespace {

// The exercise's pool, beside the same states on the CPU.
class Pool {
 public:
  Pool(Seed seed, std::size_t size)
      : reference_(seed, size), states_(std::vector<curandState>(size)) {
    set_up_pool(states_.data(), size, seed);
    reference_.name_next(4, &NamedStates::uniform, named_);
  }

  Map next(std::size_t n) {
    Map map = named_;
    for (std::size_t i = 0; i < n; ++i) {
      const auto [value, name] = reference_.uniform(i % states_.size());
      map.expect(value, name, i % states_.size());
    }
    return map.record_output<float>(
        [&](float* out) { fill_from_pool(states_.data(), states_.size(), out, n); });
  }

  Verdict guards_intact() const { return states_.guards_intact(); }

 private:
  NamedStates reference_;
  GuardedArray<curandState> states_;
  Map named_{"out"};
};

Verdict does_not_repeat(Seed seed) {
  constexpr std::size_t size = 512;
  const Map map = Pool(seed, size).next(2 * size);
  const std::vector<double> values = map.values();
  excuse_findings("seeding");  // it comes again in the next check, whose hint is about the set-up
  return all_of({map.all_written(), map.stays_inside(),
                 with("a pool of 512 and a fill of 1,024",
                      disjoint(slice(values, 0, size), slice(values, size, size)))},
                "no repeat");
}

Verdict fills_equal_reference(Seed seed, const std::vector<std::size_t>& pool_sizes) {
  return for_each("pool_size", pool_sizes, [&](std::size_t size) {
    Pool pool(seed, size);
    const OneHistory all_fills;
    return for_each("successive fills, at n", {10007, 1, 55, 4096},
                    [&](std::size_t n) { return pool.next(n).right_values(); });
  });
}

Verdict whole_blocks_work(Seed seed) { return fills_equal_reference(seed, {512, 256}); }

Verdict stays_inside(Seed seed) {
  return for_each("pool_size", {100, 1, 1025}, [&](std::size_t size) {
    Pool pool(seed, size);
    return all_of(
        {pool.next(0).stays_inside(), pool.next(5000).stays_inside(), pool.guards_intact()},
        "the guards are whole");
  });
}

Verdict any_size_works(Seed seed) { return fills_equal_reference(seed, {100, 1, 1025}); }

}  // namespace

std::vector<Check> checks() {
  return {{"a fill longer than the pool does not repeat itself", 1, does_not_repeat},
          {"each state makes its own elements, fill after fill", 2, whole_blocks_work},
          {"nothing is written outside the pool", 3, stays_inside},
          {"the pool need not be a whole number of blocks", 2, any_size_works}};
}

}  // namespace course
