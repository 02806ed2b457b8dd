// What each way of variance reduction gains, when all ways work out the same number of futures.
#include <cmath>

#include "application/option_price.hpp"
#include "testing_places.hpp"

using namespace course;
using namespace curand_host;

namespace {

// The default option's share and payoff in today's money, written without the lesson's code.
double share(double z) { return 100 * std::exp(0.2 * z - 0.02); }
double payoff(double z) { return std::fmax(share(z) - 100 * std::exp(-0.05), 0); }

// The variance of sample(z) for a normal z. It sums over a fine grid, so no chance is involved.
template <class Sample>
double exact_variance(Sample sample) {
  constexpr double step = 1e-3;
  double weights = 0, sum = 0, squares = 0;
  for (int i = -10'000; i <= 10'000; ++i) {
    const double z = i * step, weight = std::exp(-z * z / 2);
    weights += weight;
    sum += weight * sample(z);
    squares += weight * sample(z) * sample(z);
  }
  return squares / weights - std::pow(sum / weights, 2);
}

double exact_antithetic_gain() {
  const double of_a_pair = exact_variance([](double z) { return (payoff(z) + payoff(-z)) / 2; });
  return std::sqrt(exact_variance(payoff) / (2 * of_a_pair));  // there are half as many pairs
}

double exact_control_gain() {
  const auto controlled = [](double z) { return payoff(z) - 2.0 / 3 * (share(z) - 100); };
  return std::sqrt(exact_variance(payoff) / exact_variance(controlled));
}

void check_gains(Place place) {
  constexpr unsigned batches = 4096;
  constexpr std::size_t futures = 64;
  Generator generator(kind_named("philox"), 1234, place);
  const auto error_bar = [&](Method method, std::size_t samples) {
    return estimate_from_batches(batch_prices(generator, {}, method, batches, samples)).error_bar;
  };
  const double plain = error_bar(Method::plain, samples_for(Method::plain, futures));
  // The ratio of two independent error bars is off by about 1 / sqrt(batches) of itself.
  const auto gains = [&](Method method, std::size_t samples, double exact) {
    return within_error_bar(plain / error_bar(method, samples), exact, exact / std::sqrt(batches));
  };
  CHECK_PASSES(
      gains(Method::antithetic, samples_for(Method::antithetic, futures), exact_antithetic_gain()));
  CHECK_PASSES(gains(Method::control_variate, samples_for(Method::control_variate, futures),
                     exact_control_gain()));
  CHECK_REJECTS(gains(Method::antithetic, futures, exact_antithetic_gain()));  // twice the work
}

}  // namespace

TEST_CASE("at equal cost, antithetic variates gain exactly 1.42, and the control variate 2.62") {
  CHECK(std::abs(exact_antithetic_gain() - 1.42) < 0.005);
  CHECK(std::abs(exact_control_gain() - 2.62) < 0.005);
}

TEST_ON_BOTH("at equal cost, the error bars show the exact gains", check_gains)
