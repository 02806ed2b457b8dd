// The application: an option's price, and whether its error bars are honest.
#include <cmath>
#include <stdexcept>

#include "application/option_price.hpp"
#include "testing_places.hpp"

using namespace course;
using namespace curand_host;

namespace {

constexpr unsigned batches = 64;
constexpr std::size_t batch_size = 2048;

Generator philox(Place place) { return {kind_named("philox"), 1234, place}; }
Generator sobol(Place place) {
  return Generator::sobol(kind_named("sobol32_scrambled"), batches, place);
}

Estimate price(Generator generator, const Option& option, Method method) {
  return estimate_from_batches(batch_prices(generator, option, method, batches, batch_size));
}

Verdict agrees(Estimate estimate, const Option& option) {
  return within_error_bar(estimate.mean, black_scholes_price(option), estimate.error_bar);
}

void check_prices(Place place) {
  for (const Option& option : {Option{}, Option{42, 40, 0.5, 0.1, 0.2}}) {
    Option wilder = option;
    wilder.volatility *= 1.2;
    for (const Estimate estimate : {price(philox(place), option, Method::plain),
                                    price(philox(place), option, Method::antithetic),
                                    price(philox(place), option, Method::control_variate),
                                    price(sobol(place), option, Method::plain)}) {
      CHECK_PASSES(agrees(estimate, option));
      CHECK_REJECTS(agrees(estimate, wilder));
    }
  }
}

void check_gains(Place place) {
  const double plain = price(philox(place), {}, Method::plain).error_bar;
  CHECK(price(philox(place), {}, Method::antithetic).error_bar < 0.7 * plain);
  CHECK(price(philox(place), {}, Method::control_variate).error_bar < 0.6 * plain);
  CHECK(price(sobol(place), {}, Method::plain).error_bar < 0.1 * plain);
}

// With an honest error bar, the mean square of error over error bar is about 1.
void check_error_bars(Place place) {
  constexpr unsigned repeats = 100;
  const auto mean_square = [&](Generator generator, bool copy_batches) {
    double squares = 0;
    for (unsigned repeat = 0; repeat < repeats; ++repeat) {
      auto prices = batch_prices(generator, {}, Method::plain, batches, 64);
      for (unsigned i = 0; copy_batches && i < batches; ++i) prices[i] = prices[i % 8];
      const Estimate estimate = estimate_from_batches(prices);
      squares += std::pow((estimate.mean - black_scholes_price({})) / estimate.error_bar, 2);
    }
    return within_error_bar(squares / repeats, 1, std::sqrt(2.0 / repeats));
  };
  CHECK_PASSES(mean_square(philox(place), false));
  CHECK_PASSES(mean_square(sobol(place), false));
  CHECK_REJECTS(mean_square(philox(place), true));
}

}  // namespace

TEST_CASE("the Black-Scholes formula gives the textbooks' prices") {
  CHECK(std::abs(black_scholes_price({}) - 10.450584) < 1e-6);
  CHECK(std::abs(black_scholes_price({42, 40, 0.5, 0.1, 0.2}) - 4.759422) < 1e-6);
}

TEST_ON_BOTH("each method finds the option's price, and not another's", check_prices)
TEST_ON_BOTH("each refinement shrinks the price's error bar", check_gains)
TEST_ON_BOTH("error bars are honest, unless batches share numbers", check_error_bars)

TEST_CASE("GPU: batch prices are close to the CPU's, whatever the batch's size") {
  for (const Method method : {Method::plain, Method::antithetic, Method::control_variate}) {
    for (const std::size_t size : {1, 255, 1001}) {
      Generator gpu(kind_named("xorwow"), 1234), cpu(kind_named("xorwow"), 1234, Place::cpu);
      CHECK_PASSES(close_values(batch_prices(gpu, {}, method, 4, size),
                                batch_prices(cpu, {}, method, 4, size), 1e-2));
    }
  }
}

TEST_CASE("a price from no samples, or of an impossible option, is refused") {
  using std::invalid_argument;
  Generator generator = philox(Place::cpu), points = sobol(Place::cpu);
  CHECK_THROWS_AS(batch_prices(generator, {}, Method::plain, 0, 1), invalid_argument);
  CHECK_THROWS_AS(batch_prices(generator, {}, Method::plain, 1, 0), invalid_argument);
  CHECK_THROWS_AS(batch_prices(generator, {-1}, Method::plain, 1, 1), invalid_argument);
  CHECK_THROWS_AS(batch_prices(points, {}, Method::plain, 2, 32), invalid_argument);
  CHECK_THROWS_AS(black_scholes_price({100, 100, 1, NAN}), invalid_argument);
  CHECK_THROWS_AS(estimate_from_batches({1}), invalid_argument);
}
