// The Poisson distribution. A small mean is inverted. Any other takes the algorithm PTRS, with the
// constants of Hormann, "The transformed rejection method for generating Poisson random variables"
// (1993). No mean is approximated by a normal.
#pragma once

#include "../detail/counts.hpp"

namespace gpurand {
namespace detail {

struct poisson_law {
  static constexpr double searched_below = 10;

  double mean;

  GPURAND_INLINE double growth(double) const { return mean; }

  GPURAND_INLINE float log_weight(double k) const {
    const double z = plus(k, 0.5);
    return log_poisson_weight(static_cast<float>(z), static_cast<float>(subtract(z, mean)));
  }

  // For a mean of 10 or more. The shift of 0.445 is that of the paper's other algorithm, PTRD. With
  // the 0.43 that is usual for PTRS, the hat dips up to 0.6% below the probabilities.
  GPURAND_INLINE hat make_hat() const {
    constexpr float root_two_pi = 2.50662827f;
    const float stddev = any_square_root(static_cast<float>(mean));
    const float b = fma(2.53f, stddev, 0.931f);
    const float inverse_alpha = 1.1239f + quotient(1.1328f, b - 3.4f);
    return {fma(0.02483f, b, -0.059f),
            b,
            multiply(inverse_alpha, multiply(root_two_pi, stddev)),
            0.9277f - quotient(3.6224f, b - 2),
            add(mean, 0.445),
            fma(20.0, double{stddev}, mean)};  // a count beyond it has a chance under 10^-35
  }
};

}  // namespace detail

// The mean may be from 0 to 4 * 10^9. T is uint32_t or int64_t, and both give the same counts.
template <class T = uint32_t>
class poisson : public detail::sampler<detail::count_type<T>> {
 public:
  using parameters = detail::types<double>;

  GPURAND_INLINE explicit poisson(double mean) : law_{detail::opaque(mean)} {
    if (is_small()) {
      total_ = detail::exp_of_ordinary(law_.mean);
    } else {
      hat_ = law_.make_hat();
    }
  }

  [[nodiscard]] GPURAND_INLINE errc check() const {
    using namespace detail;
    const bool valid = is_finite_from_zero(law_.mean) && law_.mean <= largest_count_parameter;
    return valid ? errc::ok : errc::bad_poisson;
  }

  GPURAND_INLINE void remake() { *this = poisson(law_.mean); }

  template <class Engine>
  GPURAND_INLINE T sample(Engine& random) const {
    return is_small() ? detail::search(random, law_, total_, detail::longest_search)
                      : detail::transformed_rejection(random, law_, hat_);
  }

  // For a fill that tabulates the method: visit gets the arguments that sample() passes to it, and
  // value_of turns the method's count into the value.
  template <class Visit>
  GPURAND_FOR_HOST void with_method(Visit visit) const {
    is_small() ? visit(law_, total_, detail::longest_search) : visit(law_, hat_);
  }
  GPURAND_INLINE T value_of(uint32_t count) const { return count; }

 private:
  GPURAND_INLINE bool is_small() const { return law_.mean < law_.searched_below; }

  detail::poisson_law law_;
  double total_ = 0;
  detail::hat hat_{};
};

}  // namespace gpurand
