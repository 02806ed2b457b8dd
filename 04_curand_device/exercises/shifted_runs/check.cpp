#include "checker.hpp"

void run(std::uint64_t seed, std::size_t threads, std::uint64_t draws_done, std::size_t draws,
         float* out);

namespace course {
namespace {

constexpr std::size_t threads = 33, draws = 201;

// Thread 0's numbers, then thread 1's, and so on.
std::vector<float> numbers(Seed seed, std::size_t done = 0, std::size_t each = draws) {
  return output<float>(exercise_memory(), threads * each,
                       [&](float* out, std::size_t /*n*/) { run(seed, threads, done, each, out); });
}

Verdict is_uniform(Seed seed) { return looks_uniform(numbers(seed)); }

Verdict next_seed_is_no_shift(Seed seed) {
  return no_overlap(slice(numbers(seed), 0, draws), slice(numbers(seed + 1), 0, draws));
}

Verdict nothing_shared(Seed seed) {
  const auto all = numbers(seed);
  return all_of({with("two runs", no_overlap(all, numbers(seed + 1))),
                 with("two threads", disjoint(slice(all, 0, draws), slice(all, draws, draws)))},
                "nothing shared");
}

Verdict whole_seed_counts(Seed seed) {
  return all_of(
      {follows_seed(seed, [](Seed s) { return numbers(s); }),
       with("seeds that differ in bit 40", disjoint(numbers(seed), numbers(seed ^ Seed{1} << 40)))},
      "the seed decides");
}

Verdict resumes(Seed seed) {
  const auto whole = numbers(seed);
  return for_each("draws_done", {1, 100, draws - 1}, [&](std::size_t done) {
    std::vector<float> rest;
    for (std::size_t thread = 0; thread < threads; ++thread) {
      rest = joined(std::move(rest), slice(whole, thread * draws + done, draws - done));
    }
    return equal_values(numbers(seed, done, draws - done), rest);
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"the numbers of one run are uniform", 3, is_uniform},
          {"the next seed gives thread 0 new numbers", 1, next_seed_is_no_shift},
          {"no thread has the numbers of another, in its run or the next", 2, nothing_shared},
          {"the whole seed decides the numbers", 3, whole_seed_counts},
          {"a resumed run carries on where it stopped", 3, resumes}};
}

}  // namespace course
