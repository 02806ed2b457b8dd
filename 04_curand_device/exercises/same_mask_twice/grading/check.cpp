#include <curand_kernel.h>

#include "checker.hpp"

void dropout(curandState* states, float p, float* values, std::size_t n);

namespace course {
namespace {

constexpr std::size_t size = 2003;

std::vector<curandState> seeded(Seed seed) {
  std::vector<curandState> states(size);
  for (std::size_t i = 0; i < size; ++i) curand_init(seed, i, 0, &states[i]);
  return states;
}

GuardedArray<curandState> new_states(Seed seed) { return GuardedArray<curandState>(seeded(seed)); }

constexpr float input = 3;  // not 1, which an answer might write in place of leaving it alone

std::vector<float> next_mask(const GuardedArray<curandState>& states, float p = 0.5f) {
  const GuardedArray<float> values(std::vector<float>(size, input));
  dropout(states.data(), p, values.data(), size);
  return values.values();
}

Verdict drops_share(Seed seed) {
  return for_each("p in percent", {30, 0, 100}, [&](std::size_t percent) {
    const float p = static_cast<float>(percent) / 100;
    return is_mask(next_mask(new_states(seed), p), p, input);
  });
}

Verdict second_differs(Seed seed) {
  const auto states = new_states(seed);
  const OneHistory both_calls;
  const auto first = next_mask(states);
  return verdict(next_mask(states) != first,
                 "two masks that agree on all " + format_count(size) + " elements",
                 "them to agree on about half");
}

Verdict masks_independent(Seed seed) {
  const auto states = new_states(seed);
  const OneHistory all_calls;
  std::vector<std::vector<float>> masks{next_mask(states)};
  return for_each("call", {2, 3, 4, 5, 6}, [&](std::size_t /*call*/) {
    const auto mask = next_mask(states);
    Verdict result = is_mask(mask, 0.5, input);
    for (const auto& earlier : masks) result = all_of({result, independent(earlier, mask)}, "new");
    masks.push_back(mask);
    return result;
  });
}

Verdict not_shifted(Seed seed) {
  const auto states = new_states(seed);
  const OneHistory both_calls;
  const auto first = next_mask(states), second = next_mask(states);
  return with("the first mask moved by one place",
              all_of({independent(slice(first, 1, size - 1), slice(second, 0, size - 1)),
                      independent(slice(first, 0, size - 1), slice(second, 1, size - 1))},
                     "no shift"));
}

// A thread that draws from the state of another need not race with it, so values must tell.
Verdict uses_own_state(Seed seed) {
  auto mixed = seeded(seed);
  const auto others = seeded(other_seed(seed));
  for (std::size_t i = 0; i < size; i += 2) mixed[i] = others[i];
  auto seen = next_mask(GuardedArray<curandState>(mixed)), expected = next_mask(new_states(seed));
  for (std::size_t i = 0; i < size; i += 2) seen[i] = expected[i];
  return with("new states for the even elements only", equal_values(seen, expected));
}

// Drawing never makes two states one. XORWOW's word v[3] first shows in its fourth output, so
// states that differ only there do become one if they are seeded again from an output or two.
Verdict keeps_whole_state(Seed seed) {
  auto changed = seeded(seed);
  for (curandState& state : changed) state.v[3] ^= 1;
  const GuardedArray<curandState> states = new_states(seed), twins(changed);
  next_mask(states);
  next_mask(twins);
  const auto a = states.values(), b = twins.values();
  std::size_t merged = 0;
  for (std::size_t i = 0; i < size; ++i) merged += std::equal(a[i].v, a[i].v + 5, b[i].v);
  return verdict(merged == 0,
                 format_count(merged) + " pairs of different states that one call made equal",
                 "none: a state has 192 bits, and seeding it from a draw keeps only that draw's");
}

Verdict comes_from_states(Seed seed) {
  return follows_seed(seed, [](Seed s) { return next_mask(new_states(s)); });
}

}  // namespace

std::vector<Check> checks() {
  std::vector<Check> all{
      {"a call drops a share p, and leaves the rest alone", 3, drops_share},
      {"the second call draws another mask", 1, second_differs},
      {"every mask drops its share, independently of the earlier ones", 2, masks_independent},
      {"the mask follows the seed of the states", 3, comes_from_states},
      {"the second mask is not the first one shifted", 3, not_shifted},
      {"each element draws from its own state", 3, uses_own_state},
      {"a state moves on, and is not seeded again", 3, keeps_whole_state}};
  // An answer may move a stored state on by drawing from it the word that its copy gave.
  for (Check& check : all) check.judge = unless_values_hold(check.judge);
  return all;
}

}  // namespace course
