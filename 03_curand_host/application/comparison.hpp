// For main.cpp: prices the option in four ways at equal cost, and checks each price.
#pragma once

#include <cmath>

#include "checks/statistics.hpp"
#include "option_price.hpp"
#include "program/lesson.hpp"

namespace course {

using namespace curand_host;

inline Generator philox(const Lesson& lesson) { return {kind_named("philox"), lesson.seed()}; }

inline Generator sobol(unsigned dimensions) {
  return Generator::sobol(kind_named("sobol32_scrambled"), dimensions);
}

// An error bar is itself an estimate. From this many batches, it is good to about 4%.
inline constexpr unsigned batches = 256;

struct Way {
  const char *label, *plotted_as;
  Method method;
  bool sobol_points;
};
inline constexpr Way ways[] = {
    {"plain: one future a sample", "error_plain", Method::plain, false},
    {"antithetic: a future and its mirror image", "error_antithetic", Method::antithetic, false},
    {"control variate: known luck taken out", "error_control_variate", Method::control_variate,
     false},
    {"Sobol: evenly spread futures", "error_sobol", Method::plain, true},
};

// Each batch works out this many futures, whatever the way, so that the comparison is fair.
inline std::vector<double> prices_by(const Lesson& lesson, const Way& way, std::size_t futures) {
  start_new_history();  // the ways share a seed on purpose, so that they meet the same luck
  Generator generator = way.sobol_points ? sobol(batches) : philox(lesson);
  return batch_prices(generator, Option{}, way.method, batches, samples_for(way.method, futures));
}

inline void compare_ways(Lesson& lesson, std::size_t futures) {
  const double exact = black_scholes_price(Option{});
  lesson.note("the exact price, by Black and Scholes", format("%.6f", exact));
  lesson.note("the futures that each way works out", format_count(batches * futures));
  double plain_error_bar = 0;
  for (const Way& way : ways) {
    const Estimate price = estimate_from_batches(prices_by(lesson, way, futures));
    std::string text = format("%.6f +- %.6f", price.mean, price.error_bar);
    if (plain_error_bar == 0) {
      plain_error_bar = price.error_bar;
    } else {
      text += format(", %.3g times as precise", plain_error_bar / price.error_bar);
    }
    lesson.check(way.label, all_of({within_error_bar(price.mean, exact, price.error_bar)}, text));
  }
}

inline void plot_points_and_errors(Lesson& lesson) {
  constexpr std::size_t coordinates = 2 * 256;
  lesson.plot("pseudorandom_points", next_values(Memory::gpu, philox(lesson), coordinates));
  lesson.plot("sobol_points", next_values(Memory::gpu, sobol(2), coordinates));

  const double exact = black_scholes_price(Option{});
  for (std::size_t futures = 4; futures <= 4096; futures *= 4) {
    lesson.plot("futures", static_cast<double>(futures));
    for (const Way& way : ways) {
      double squares = 0;
      for (const double x : prices_by(lesson, way, futures)) squares += std::pow(x - exact, 2);
      lesson.plot(way.plotted_as, std::sqrt(squares / batches));
    }
  }
}

}  // namespace course
