// One call of a Sobol generator, and its maps from a word to a value. Every map keeps the order of
// the words, so that evenly spread points stay evenly spread.
#pragma once

#include "curand/sobol_tables.hpp"
#include "gpurand/detail/curand_values.hpp"
#include "gpurand/target.hpp"

// clang-format off
#define GPURAND_FOR_EACH_SOBOL_MAP(DO, Word)                                \
  DO(sobol_word<Word>, Word)           DO(sobol_count, Word)                \
  DO(sobol_uniform<float>, Word)       DO(sobol_uniform<double>, Word)      \
  DO(sobol_quantile<float>, Word)      DO(sobol_quantile<double>, Word)     \
  DO(sobol_exp_quantile<float>, Word)  DO(sobol_exp_quantile<double>, Word)
// clang-format on
#define GPURAND_FOR_EACH_SOBOL_JOB(DO) \
  GPURAND_FOR_EACH_SOBOL_MAP(DO, unsigned) GPURAND_FOR_EACH_SOBOL_MAP(DO, unsigned long long)

namespace gpurand::detail::stand_in {

template <class Word>
struct sobol_word {
  using value_type = Word;
  GPURAND_INLINE Word operator()(Word word) const { return word; }
};

// These three give what a Sobol state gives in a kernel.
template <class T>
struct sobol_uniform {
  using value_type = T;
  template <class Word>
  GPURAND_INLINE T operator()(Word word) const {
    return sobol_uniform_of<T>(word);
  }
};

template <class T>
struct sobol_quantile {
  using value_type = T;
  T mean, stddev;
  template <class Word>
  GPURAND_INLINE T operator()(Word word) const {
    return fma(normal_quantile<T>(top(word)), stddev, mean);
  }
};

template <class T>
struct sobol_exp_quantile {
  using value_type = T;
  T mean, stddev;
  template <class Word>
  GPURAND_INLINE T operator()(Word word) const {
    return log_normal_of(normal_quantile<T>(top(word)), mean, stddev);
  }
};

// A binary search in a table from poisson_steps.
struct sobol_count {
  using value_type = uint32_t;
  const uint32_t* steps;
  uint32_t last;  // the place of the table's last entry
  template <class Word>
  GPURAND_INLINE uint32_t operator()(Word word) const {
    uint32_t passed = 0;
    for (uint32_t end = last; passed < end;) {
      const uint32_t middle = (passed + end) / 2;
      if (steps[middle] <= top(word)) {
        passed = middle + 1;
      } else {
        end = middle;
      }
    }
    return steps[last] + passed;
  }
};

// Coordinate d of point first + i goes to out[d * points + i].
template <class Map, class Word>
struct sobol_job {
  Map map;
  const Word* columns;  // from sobol_columns
  unsigned dimensions;
  Word first;
  typename Map::value_type* out;
  std::size_t points;
};

template <class Map, class Word>
void run_on_cpu(const sobol_job<Map, Word>& work);
template <class Map, class Word>
void run_on_gpu(sobol_job<Map, Word> work, target on);

}  // namespace gpurand::detail::stand_in
