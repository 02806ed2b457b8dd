#include <ctime>

#include "checker.hpp"

void run(std::uint64_t seed, std::size_t threads, std::uint64_t draws_done, std::size_t draws,
         float* out);

namespace course {
namespace {

constexpr std::size_t threads = 33, draws = 201;

// Thread 0's numbers, then thread 1's, and so on.
std::vector<float> numbers(Seed seed, std::size_t done = 0, std::size_t each = draws,
                           std::size_t count = threads) {
  return gpu_output<float>(
      count * each, [&](float* out, std::size_t /*n*/) { run(seed, count, done, each, out); });
}

// The first checks leave a finding about seeds to the later one whose claim and hint fit it.
Verdict is_uniform(Seed seed) {
  const auto all = numbers(seed);
  excuse_findings("seeding");
  return looks_uniform(all);
}

Verdict next_seed_is_no_shift(Seed seed) {
  const OneHistory both_runs;
  const auto first = numbers(seed, 0, draws, 1), second = numbers(seed + 1, 0, draws, 1);
  return no_overlap(first, second);
}

Verdict nothing_shared(Seed seed) {
  const OneHistory both_runs;
  const auto all = numbers(seed), next = numbers(seed + 1);
  excuse_findings("seeding");
  return all_of({with("two runs", no_overlap(all, next)),
                 with("two threads", disjoint(slice(all, 0, draws), slice(all, draws, draws)))},
                "nothing shared");
}

Verdict whole_seed_counts(Seed seed) {
  const auto whole = follows_whole_seed(seed, [](Seed s) { return numbers(s); });
  const auto flipped =
      for_each("seeds that differ in bit", {16, 20, 31, 32, 33, 48, 63}, [&](std::size_t bit) {
        return no_overlap(numbers(seed, 0, 8), numbers(seed ^ Seed{1} << bit, 0, 8));
      });
  return all_of({whole, flipped}, "the seed decides");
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

// Thread 0 must never come to where thread 1, or the next run, began. It draws a million numbers,
// and is then resumed near each larger distance that an answer might leave between them.
Verdict long_run_shares_nothing(Seed seed) {
  const auto starts = joined(slice(numbers(seed, 0, 4), 4, 4), numbers(seed + 1, 0, 4, 1));
  const auto meets = [&](std::size_t done, std::size_t each) {
    Verdict result = no_overlap(starts, numbers(seed, done, each, 1));
    result.seen = format("thread 0 repeat the start of another thread or run, within %s draws",
                         format_count(done + each).c_str());
    return result;
  };
  std::vector<std::size_t> gaps;
  for (std::size_t bit = 20; bit < 64; ++bit) gaps.push_back(std::size_t{1} << bit);
  for (std::size_t gap = 1'000'000; gap <= 1'000'000'000'000'000'000; gap *= 10) {
    gaps.insert(gaps.end(), {gap, 2 * gap, 5 * gap});
  }
  std::sort(gaps.begin(), gaps.end());

  Verdict result = meets(0, Sample::limit);
  for (const std::size_t gap : gaps) {
    if (!result.passed()) break;
    const std::clock_t start = std::clock();
    result = meets(gap - 64, 128);
    // An answer may skip its draws one by one. That is right, but can't be followed any further.
    if (std::clock() - start > CLOCKS_PER_SEC / 10) break;
    if (result.passed() && gap == std::size_t{1} << 32) {
      result = with("draws_done = 0 and 2^32",
                    no_overlap(numbers(seed, 0, 4, 1), numbers(seed, gap, 4, 1)));
    }
  }
  return result;
}

// Seeds in a row start XORWOW in states that are much alike, which shows across the threads.
Verdict threads_start_unrelated(Seed seed) {
  constexpr std::size_t many = 16384, each = 4;
  const auto all = numbers(seed, 0, each, many);
  return for_each("every thread's draw number", {0, 1, 2, 3}, [&](std::size_t k) {
    std::vector<float> across(many);
    for (std::size_t thread = 0; thread < many; ++thread) across[thread] = all[thread * each + k];
    return all_of({few_repeats(across), looks_uniform(across)}, "unrelated");
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"the numbers of one run are uniform", 3, is_uniform},
          {"the next seed gives thread 0 new numbers", 1, next_seed_is_no_shift},
          {"no thread has the numbers of another, in its run or the next", 2, nothing_shared},
          {"the first draws of many threads are unrelated", 2, threads_start_unrelated},
          {"the whole seed decides the numbers", 3, whole_seed_counts},
          {"a resumed run carries on where it stopped", 3, resumes},
          {"threads stay apart however long they run", 2, long_run_shares_nothing}};
}

}  // namespace course
