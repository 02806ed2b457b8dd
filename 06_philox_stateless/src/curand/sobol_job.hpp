// One call of a Sobol generator, and its maps from a word to a value. Every map keeps the order of
// the words, so that evenly spread points stay evenly spread.
#pragma once

#include "curand/sobol_tables.hpp"
#include "gpurand/math.hpp"
#include "gpurand/sobol.hpp"
#include "gpurand/target.hpp"

#define GPURAND_FOR_EACH_SOBOL_MAP(DO)                                                         \
  DO(sobol_word)                                                                               \
  DO(sobol_count) DO(sobol_uniform<float>) DO(sobol_uniform<double>) DO(sobol_quantile<float>) \
      DO(sobol_quantile<double>) DO(sobol_exp_quantile<float>) DO(sobol_exp_quantile<double>)

namespace gpurand::detail::stand_in {

struct sobol_word {
  using value_type = uint32_t;
  GPURAND_INLINE uint32_t operator()(uint32_t word) const { return word; }
};

// The middle of the word's cell, which is never 0 or 1.
template <class T>
struct sobol_uniform {
  using value_type = T;
  GPURAND_INLINE T operator()(uint32_t word) const {
    const auto middle = static_cast<T>(2 * uint64_t{word} + 1) * T{0x1p-33};
    return middle < 1 ? middle : T{1 - 0x1p-24};  // only a float rounds up to 1
  }
};

template <class T>
struct sobol_quantile {
  using value_type = T;
  T mean, stddev;
  GPURAND_INLINE T operator()(uint32_t word) const {
    return fma(normal_quantile<T>(word), stddev, mean);
  }
};

template <class T>
struct sobol_exp_quantile {
  using value_type = T;
  sobol_quantile<T> logarithm;
  GPURAND_INLINE T operator()(uint32_t word) const { return math::exp(logarithm(word)); }
};

// A binary search in a table from poisson_steps.
struct sobol_count {
  using value_type = uint32_t;
  const uint32_t* steps;
  uint32_t last;  // the place of the table's last entry
  GPURAND_INLINE uint32_t operator()(uint32_t word) const {
    uint32_t passed = 0;
    for (uint32_t end = last; passed < end;) {
      const uint32_t middle = (passed + end) / 2;
      if (steps[middle] <= word) {
        passed = middle + 1;
      } else {
        end = middle;
      }
    }
    return steps[last] + passed;
  }
};

// Coordinate d of point first + i goes to out[d * points + i]. After 2^32 points comes point 0.
template <class Map>
struct sobol_job {
  Map map;
  const uint32_t* table;  // from sobol_columns
  unsigned dimensions;
  uint32_t first;
  typename Map::value_type* out;
  std::size_t points;

  GPURAND_INLINE uint32_t direction(unsigned dimension, unsigned k) const {
    return table[words_per_column * dimension + k];
  }

  // sobol_axis only XORs the numbers here, so the order of their bits does not matter.
  GPURAND_INLINE uint32_t word_at(unsigned dimension, uint32_t point) const {
    const uint32_t* column = table + words_per_column * dimension;
    return sobol_axis(column, 0).digits(point) ^ column[sobol_words_per_dimension];
  }
};

// The direction that leads to a point is that of its lowest 1. For point 0 it is the last one.
inline constexpr uint32_t last_bit = 1u << 31;

template <class Map>
void run_on_cpu(const sobol_job<Map>& work);
template <class Map>
void run_on_gpu(sobol_job<Map> work, target on);

}  // namespace gpurand::detail::stand_in
