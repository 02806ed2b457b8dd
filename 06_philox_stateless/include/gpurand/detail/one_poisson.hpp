// One Poisson count, for a mean that serves only once. At a small mean, most of poisson's time then
// goes into exp(mean) as a double. So the search is first made in floats, and is repeated in
// doubles only if it ends too near a step to be sure. That happens for under one count in 4,000.
#pragma once

#include "../distributions/poisson.hpp"

namespace gpurand::detail {

// The same as random.draw(poisson<>(mean)), and from the same words.
template <class Engine>
GPURAND_INLINE uint32_t one_poisson(Engine& random, double mean) {
  // By the bits, which also sends a negative mean and a NaN the usual way.
  if (bits_of(mean) >= bits_of(poisson_law::searched_below)) return random.draw(poisson<>(mean));

  const block words{random(), random(), 0, 0};
  const auto growth = static_cast<float>(mean);
  const float total = exp_of_ordinary(growth);
  // The steps are those of search_from. Their roundings add up to less than 2^-19 of the total.
  float rest = fma(open_uniform<float>()(words, 1), total, -1.0f), term = 1, k = 0;
  float doubt = multiply(total, 0x1p-18f);
  while (rest > doubt) {
    k += 1;
    term = multiply(term, growth);
    rest = fma(rest, k, -term);
    doubt = multiply(doubt, k);
  }
  if (rest < -doubt) return static_cast<uint32_t>(k);

  const poisson_law law{mean};
  const double exact_total = exp_of_ordinary(mean);
  const uint32_t count = search_from(standard_uniform(words), law, exact_total, longest_search);
  return count <= longest_search ? count : search(random, law, exact_total, longest_search);
}

}  // namespace gpurand::detail
