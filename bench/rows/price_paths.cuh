// One normal for each of 1,000 steps of a price's path, as in an option's pricing. A thread keeps
// its path in registers, and stores only the last price. The quick engine is set up inside the
// timed kernel. cuRAND's states are ready beforehand, and it gets its fastest call.
#pragma once

#include <cmath>

#include "array.hpp"
#include "checks/statistics.hpp"
#include "cuda_check.hpp"
#include "row.hpp"

namespace bench::price_paths {

inline constexpr unsigned paths = 1 << 20, steps = 1000, block_size = 128,
                          blocks = paths / block_size;

// A year with 5% of growth and 20% of volatility, in steps.
inline constexpr float growth = 1.00005f, volatility = 0.0063245553f;

__device__ inline unsigned path_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

// Each call of `draw` hands `Normals` normals to the step.
template <unsigned Normals, class Draw>
__device__ void follow_path(float* prices, Draw draw) {
  constexpr unsigned unrolled_calls = 20 / Normals;
  float price = 1;
#pragma unroll unrolled_calls
  for (unsigned call = 0; call < steps / Normals; ++call) {
    draw([&](auto... normals) { ((price *= growth + volatility * normals), ...); });
  }
  prices[path_number()] = price;
}

// The steps are independent, so the last price's moments are powers of one step's.
inline course::Verdict has_exact_moments(const std::vector<float>& prices) {
  const double g = growth, v = volatility;
  const double first = std::pow(g, steps), second = std::pow(g * g + v * v, steps);
  const double fourth = std::pow(g * g * (g * g + 6 * v * v) + 3 * v * v * v * v, steps);
  const double variance = second - first * first;
  const double third = std::pow(g * (g * g + 3 * v * v), steps);
  const double central_fourth =
      fourth - 4 * first * third + 6 * first * first * second - 3 * std::pow(first, 4);
  double sum = 0, squares = 0;
  for (const double price : prices) {
    sum += price;
    squares += (price - first) * (price - first);
  }
  return course::all_of(
      {course::within_error_bar(sum / paths, first, std::sqrt(variance / paths)),
       course::within_error_bar(squares / paths, variance,
                                std::sqrt((central_fourth - variance * variance) / paths))},
      "mean and variance");
}

inline Trial checked(Trial trial, const std::function<void(float*)>& launch) {
  const Array<float> prices(Memory::gpu, paths);
  trial.call = [launch, prices] { CUDA_LAUNCH(launch(prices.data())); };
  trial.array_bytes = prices.bytes();
  trial.call();
  require("written", written_in_range(prices, {0, 100}));
  require("the last price's law", has_exact_moments(prices.values()));
  return trial;
}

inline void add(const char* method, Trial (*prepare)(std::size_t)) {
  add_row({"price_paths", method, std::size_t{paths} * steps, Clock::gpu, prepare});
}

}  // namespace bench::price_paths
