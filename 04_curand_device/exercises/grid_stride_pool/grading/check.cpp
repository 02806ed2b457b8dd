#include <curand_kernel.h>

#include "checker.hpp"

void set_up_pool(curandState* states, std::size_t pool_size, std::uint64_t seed);
void fill_from_pool(curandState* states, std::size_t pool_size, float* out, std::size_t n);

namespace course {
namespace {

// The exercise's pool, beside the same states on the CPU.
class Pool {
 public:
  Pool(Seed seed, std::size_t size) : reference_(size), states_(reference_) {
    set_up_pool(states_.data(), size, seed);
    for (std::size_t s = 0; s < size; ++s) curand_init(seed, s, 0, &reference_[s]);
  }

  std::vector<float> next(std::size_t size) const {
    return gpu_output<float>(size, [&](float* out, std::size_t n) {
      fill_from_pool(states_.data(), reference_.size(), out, n);
    });
  }

  Verdict next_equals_reference(std::size_t n) {
    std::vector<float> expected(n);
    for (std::size_t i = 0; i < n; ++i)
      expected[i] = curand_uniform(&reference_[i % reference_.size()]);
    return equal_values(next(n), expected);
  }

  void check_guards() const { states_.values(); }

 private:
  std::vector<curandState> reference_;
  GuardedArray<curandState> states_;
};

Verdict does_not_repeat(Seed seed) {
  constexpr std::size_t size = 512;
  const auto values = Pool(seed, size).next(2 * size);
  excuse_findings("seeding");  // it comes again in the next check, whose hint is about the set-up
  return all_of(
      {all_written(values), with("a pool of 512 and a fill of 1,024",
                                 disjoint(slice(values, 0, size), slice(values, size, size)))},
      "no repeat");
}

Verdict fills_equal_reference(Seed seed, const std::vector<std::size_t>& pool_sizes) {
  return for_each("pool_size", pool_sizes, [&](std::size_t size) {
    Pool pool(seed, size);
    const OneHistory all_fills;
    return for_each("successive fills, at n", {10007, 1, 55, 4096},
                    [&](std::size_t n) { return pool.next_equals_reference(n); });
  });
}

Verdict whole_blocks_work(Seed seed) { return fills_equal_reference(seed, {512, 256}); }

Verdict stays_inside(Seed seed) {
  return for_each("pool_size", {100, 1, 1025}, [&](std::size_t size) {
    const Pool pool(seed, size);
    pool.next(0);
    pool.next(5000);
    pool.check_guards();
    return verdict(true, "the guards are whole", "");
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
