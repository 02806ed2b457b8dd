// The binomial distribution. A small mean is inverted. Any other takes the algorithm BTRS, with the
// constants of Hormann, "The generation of binomial random variates" (1993). Both count the rarer
// of the two outcomes.
#pragma once

#include "../detail/counts.hpp"

namespace gpurand {
namespace detail {

// n trials at a probability p of at most 1/2, as the search sees them.
struct binomial_steps {
  double odds, odds_of_all;  // p / (1 - p), and n + 1 times that

  GPURAND_INLINE double growth(double k) const { return fma(-k, odds, odds_of_all); }
};

// The same, as the rejection sees them.
struct binomial_law {
  double n, p;

  // Two Poisson counts with means in the ratio p to 1 - p are binomial, once their sum is known.
  // With means that add up to n + 1, the one's excess is the other's shortfall.
  GPURAND_INLINE float log_weight(double k) const {
    const double z = plus(k, 0.5);
    const auto excess = static_cast<float>(fma(n + 1, -p, z));
    return log_poisson_weight(static_cast<float>(z), excess) +
           log_poisson_weight(static_cast<float>(n + 1 - z), -excess);
  }

  // For a mean of 10 or more.
  GPURAND_INLINE hat make_hat() const {
    const float stddev = any_square_root(static_cast<float>(multiply(multiply(n, p), 1 - p)));
    const float b = fma(2.53f, stddev, 1.15f);
    const float alpha = multiply(2.83f + quotient(5.1f, b), stddev);
    const double mode = ::floor(multiply(n + 1, p));
    return {fma(0.01f, static_cast<float>(p), fma(0.0248f, b, -0.0873f)),
            b,
            multiply(alpha, math::exp(log_weight(mode))),
            0.92f - quotient(4.2f, b),
            fma(n, p, 0.5),
            n};
  }
};

}  // namespace detail

// The number of successes in 0 to 4 * 10^9 trials, each with a probability from 0 to 1. T is
// uint32_t or int64_t, and both give the same counts.
template <class T = uint32_t>
class binomial : public detail::sampler<detail::count_type<T>> {
 public:
  using parameters = detail::types<T, double>;

  GPURAND_INLINE binomial(typename binomial::value_type trials, double p)
      : law_{static_cast<double>(trials), p > 0.5 ? detail::subtract(1.0, p) : detail::add(p, 0.0)},
        p_(p),
        is_small_(detail::multiply(law_.n, law_.p) < 48) {
    using namespace detail;
    if (is_small_) {
      total_ = math::exp(multiply(-law_.n, math::log1p(-law_.p)));
      steps_.odds = quotient(law_.p, 1 - law_.p);
      steps_.odds_of_all = multiply(law_.n + 1, steps_.odds);
    } else {
      hat_ = law_.make_hat();
    }
  }

  [[nodiscard]] GPURAND_INLINE errc check() const {
    const bool valid = law_.n >= 0 && law_.n <= detail::largest_count_parameter &&
                       detail::is_finite_from_zero(p_) && p_ <= 1;
    return valid ? errc::ok : errc::bad_binomial;
  }

  GPURAND_INLINE static errc check_known(detail::if_known<T> trials, detail::if_known<double> p) {
    return binomial(trials.value_or(0), p.value_or(0)).check();
  }

  GPURAND_INLINE void remake() {
    if (check() == errc::ok) *this = binomial(static_cast<T>(law_.n), p_);
  }

  template <class Engine>
  GPURAND_INLINE T sample(Engine& random) const {
    return value_of(is_small_ ? detail::search(random, steps_, total_, last_searched())
                              : detail::transformed_rejection(random, law_, hat_));
  }

  // These two are as in poisson.hpp.
  template <class Visit>
  GPURAND_FOR_HOST void with_method(Visit visit) const {
    is_small_ ? visit(steps_, total_, last_searched()) : visit(law_, hat_);
  }
  GPURAND_INLINE T value_of(uint32_t count) const { return p_ > 0.5 ? trials() - count : count; }

 private:
  GPURAND_INLINE uint32_t trials() const { return static_cast<uint32_t>(law_.n); }
  GPURAND_INLINE uint32_t last_searched() const {
    return trials() < detail::longest_search ? trials() : detail::longest_search;
  }

  detail::binomial_law law_;
  double p_;
  bool is_small_;
  double total_ = 0;
  detail::binomial_steps steps_{};
  detail::hat hat_{};
};

}  // namespace gpurand
