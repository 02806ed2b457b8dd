// Lesson 03's application: the price of a call option, which is the right to buy a share at a fixed
// price on a fixed day. The fair price is the option's mean payoff over the share's possible
// futures. Black and Scholes found a formula for it, so every estimate here can be checked.
#pragma once

#include <cstddef>
#include <vector>

#include "curand_host.hpp"

namespace curand_host {

struct Option {
  double share_price = 100;  // today
  double strike = 100;       // the price at which the option lets you buy the share
  double years = 1;          // until the day on which you may buy
  double interest = 0.05;    // what money earns in a year without risk
  double volatility = 0.2;   // the standard deviation of the share's log-price after a year
};

// Three ways to turn one normal value into one sample. All three have the same mean.
enum class Method { plain, antithetic, control_variate };

// How many samples a method gets for the work of so many futures. An antithetic sample takes two.
// The control variate takes one, at which it looks twice.
constexpr std::size_t samples_for(Method method, std::size_t futures) {
  return method == Method::antithetic ? futures / 2 : futures;
}

double black_scholes_price(const Option& option);

// The price that each batch of `batch_size` samples gives, computed where the generator runs.
// A Sobol generator needs one dimension for each batch, and a power of two suits it as the size.
std::vector<double> batch_prices(Generator& generator, const Option& option, Method method,
                                 unsigned batches, std::size_t batch_size);

struct Estimate {
  double mean;
  double error_bar;  // one standard error: two times in three, the truth is this near the mean
};
Estimate estimate_from_batches(const std::vector<double>& prices);

}  // namespace curand_host
