// What an exercise's check.cpp includes. It defines course::checks(), and main.cpp runs them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "about.hpp"
#include "checks/exact.hpp"
#include "checks/statistics.hpp"
#include "gpu/findings.hpp"
#include "gpu/guarded_buffer.hpp"
#include "map.hpp"

namespace course {

using Seed = std::uint64_t;

// An array that a checker hands to the exercise, and may keep between calls.
template <class T>
struct GuardedArray : GuardedBuffer<T> {
  explicit GuardedArray(const std::vector<T>& contents, Memory where = Memory::gpu)
      : GuardedBuffer<T>(where, contents) {}
};

using Judge = std::function<Verdict(Seed)>;

// A check fails if its verdict does, or if the practice GPU finds a mistake while it runs.
struct Check {
  const char* claim;
  int hint;                           // the one to open when the claim does not hold
  Judge judge;                        // called with several seeds; empty if the check is skipped
  const char* opens_stage = nullptr;  // in a lab, the title of the stage that starts here
};

// For a claim that no values can show. A card skips it.
Judge on_practice_gpu(Judge judge);

// For an exercise in which a right answer may draw a word twice, and use it only once. A finding of
// a repeat then explains wrong values, but does not fail right ones.
Judge unless_values_hold(Judge judge);

// For an early check that asks only for values. If they hold, its findings wait for a later check,
// whose hint is about them.
Judge values_only(Judge judge);

// Lines to print with the running check's result, such as a count that it made. The first is kept.
void remark(const std::string& text);
std::string take_remark();

// The findings that will fail the running check. Asking also revives a crashed practice GPU.
std::vector<practice::Finding>& findings();

// Drops the findings of one kind so far, after a mistake that the checker asked for.
void excuse_findings(const std::string& kind);

// They run in this order, and stop at the first failure.
std::vector<Check> checks();

// A lab's checks() returns in_stages({{"the first title", {check, ...}}, ...}).
struct Stage {
  const char* title;
  std::vector<Check> checks;
};
std::vector<Check> in_stages(const std::vector<Stage>& stages);

// A lab's check.cpp also defines finale(), which is called once every stage is passed. It puts the
// learner's code to work, prints what it finds, and returns the arrays that picture.py draws.
struct PictureData : std::map<std::string, std::vector<double>> {
  using map::map;
};

// Differs from `seed` in many bits, and is no neighbour of it.
inline Seed other_seed(Seed seed) { return seed ^ 0x5bd1e995; }

// What `judge` returns, or the failure that its exception amounts to.
Verdict verdict_of(const std::function<Verdict()>& judge);

// A failure, with the circumstances added to what was seen.
Verdict with(const std::string& circumstances, Verdict result);

// The first verdict that is not a pass, with "name = value" added to what was seen.
Verdict for_each(const char* name, const std::vector<std::size_t>& values,
                 const std::function<Verdict(std::size_t)>& judge);

// `call` is the text of a call that returned `seen`. The tolerance is a share of `expected`.
Verdict returns(const std::string& call, double seen, double expected, double tolerance = 0);

// A count of the practice GPU's stays within a puzzle's budget. `what` follows the number.
Verdict within_budget(double seen, double most, const std::string& what);

// A warp's store of 32 words, which are 128 bytes, touches no more than their 4 sectors.
Verdict stores_coalesce(const practice::Traffic& stores);

// Two arrays are neither the same nor correlated. Serves masks as well as numbers.
Verdict independent(const Sample& a, const Sample& b);

// Independent, and neither holds a shifted piece of the other. Not for masks.
Verdict disjoint(const Sample& a, const Sample& b);

// The seed gives the same array twice, and another seed an independent one. No constant,
// hard-coded or unseeded answer passes.
Verdict follows_seed(Seed seed, const std::function<Sample(Seed)>& draw);

// follows_seed, and the upper half of the seed counts too.
Verdict follows_whole_seed(Seed seed, const std::function<Sample(Seed)>& draw);

// No value comes twice, in whatever order, but for the few that floats share by chance. For up to
// 50,000 values of 24 or more random bits.
Verdict few_repeats(Sample values);

// A share p of the values lie below x.
Verdict share_below(const Sample& values, double x, double p);

// Of an array that was all ones: each value is 0 or `kept`, and a share p of them are 0.
Verdict is_mask(const std::vector<float>& values, double p, float kept = 1);

template <class T>
std::vector<T> slice(const std::vector<T>& values, std::size_t first, std::size_t n) {
  return {values.begin() + first, values.begin() + first + n};
}

template <class T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace course
