// The beta distribution, as x / (x + y) for gammas x and y of shapes a and b. See Devroye,
// "Non-Uniform Random Variate Generation" (1986), chapter IX. With small shapes both gammas would
// underflow and leave 0 / 0, so their factors u^(1 / shape) are compared as logarithms.
#pragma once

#include "gamma.hpp"

namespace gpurand {

// In [0, 1], with mean a / (a + b). A value that is too near an end for T rounds to that end.
template <class T = float>
class beta : public detail::sampler<detail::real<T>> {
 public:
  using parameters = detail::types<T, T>;

  GPURAND_INLINE beta(T a, T b) : a_(a), b_(b), gamma_a_(a), gamma_b_(b) {}

  [[nodiscard]] GPURAND_INLINE errc check() const {
    using namespace detail;
    const bool valid = is_finite(a_) && is_positive(a_) && is_finite(b_) && is_positive(b_);
    return valid ? errc::ok : errc::bad_beta;
  }

  GPURAND_INLINE static errc check_known(detail::if_known<T> a, detail::if_known<T> b) {
    return beta(a.value_or(1), b.value_or(1)).check();
  }

  GPURAND_INLINE void remake() { *this = beta(a_, b_); }

  GPURAND_INLINE bool starts_with_normal() const { return true; }

  template <class Engine>
  GPURAND_INLINE T sample(Engine& random) const {
    using namespace detail;
    const T gamma_x = gamma_a_.sample(random);
    const T gamma_y = gamma_b_.sample(random);
    // The smaller factor is divided by the larger. It comes in two halves, as in gamma.hpp.
    T half_x = 1, half_y = 1;
    if (a_ < 1 || b_ < 1) {
      const T log_ratio = log_ratio_of_factors(random);
      const T half = math::exp(multiply(log_ratio, log_ratio < 0 ? T{0.5} : T{-0.5}));
      half_x = log_ratio < 0 ? half : 1;
      half_y = log_ratio < 0 ? 1 : half;
    }
    // Halving both gammas keeps their sum finite.
    const T partly_x = multiply(multiply(gamma_x, T{0.5}), half_x);
    const T x = rounded_product(partly_x, half_x);
    const T y = rounded_product(multiply(multiply(gamma_y, T{0.5}), half_y), half_y);
    // The smaller share is the precise one.
    const T share = quotient(x < y ? partly_x : y, add(x, y));
    return x < y ? rounded_product(share, half_x) : subtract(T{1}, share);
  }

 private:
  // log(u) / a - log(v) / b. Both terms may overflow, so the least shape is divided out last.
  template <class Engine>
  GPURAND_INLINE T log_ratio_of_factors(Engine& random) const {
    using namespace detail;
    const T log_u = a_ < 1 ? log_of_uniform<T>(random) : 0;
    const T log_v = b_ < 1 ? log_of_uniform<T>(random) : 0;
    const T least = minimum(a_, b_);
    return quotient(fma(log_u, quotient(least, a_), multiply(-log_v, quotient(least, b_))), least);
  }

  T a_, b_;
  detail::marsaglia_tsang<T> gamma_a_, gamma_b_;
};

}  // namespace gpurand
