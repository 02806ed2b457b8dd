#include <curand_kernel.h>

#include "checker.hpp"

void dropout(curandState* states, float p, float* values, std::size_t n);

namespace course {
namespace {

constexpr std::size_t size = 2003;

GuardedArray<curandState> new_states(Seed seed) {
  std::vector<curandState> states(size);
  for (std::size_t i = 0; i < size; ++i) curand_init(seed, i, 0, &states[i]);
  return GuardedArray<curandState>(states);
}

std::vector<float> next_mask(const GuardedArray<curandState>& states, float p = 0.5f) {
  const GuardedArray<float> values(std::vector<float>(size, 1));
  dropout(states.data(), p, values.data(), size);
  return values.values();
}

Verdict drops_share(Seed seed) {
  return for_each("p in percent", {30, 0, 100}, [&](std::size_t percent) {
    const float p = static_cast<float>(percent) / 100;
    return is_mask(next_mask(new_states(seed), p), p);
  });
}

Verdict second_differs(Seed seed) {
  const auto states = new_states(seed);
  const auto first = next_mask(states);
  return verdict(next_mask(states) != first,
                 "two masks that agree on all " + format_count(size) + " elements",
                 "them to agree on about half");
}

Verdict masks_independent(Seed seed) {
  const auto states = new_states(seed);
  std::vector<std::vector<float>> masks{next_mask(states)};
  return for_each("call", {2, 3, 4, 5, 6}, [&](std::size_t /*call*/) {
    const auto mask = next_mask(states);
    Verdict result = is_mask(mask, 0.5);
    for (const auto& earlier : masks) result = all_of({result, independent(earlier, mask)}, "new");
    masks.push_back(mask);
    return result;
  });
}

Verdict comes_from_states(Seed seed) {
  return follows_seed(seed, [](Seed s) { return next_mask(new_states(s)); });
}

}  // namespace

std::vector<Check> checks() {
  return {{"a call drops a share p, and leaves the rest alone", 3, drops_share},
          {"the second call draws another mask", 1, second_differs},
          {"every mask drops its share, independently of the earlier ones", 2, masks_independent},
          {"the mask follows the seed of the states", 3, comes_from_states}};
}

}  // namespace course
