// The gamma distribution, by Marsaglia and Tsang, "A simple method for generating gamma variables"
// (2000). With d = shape - 1/3 and a normal x, d (1 + x / sqrt(9 d))^3 is nearly a gamma already.
// Rejecting at most one candidate in twenty makes it exact.
#pragma once

#include "../detail/sampler.hpp"
#include "bits.hpp"
#include "normal.hpp"
#include "open_uniform.hpp"

namespace gpurand {
namespace detail {

// A gamma of scale 1. The method needs a shape of 1 or more. For a smaller one it gives a gamma of
// shape + 1, which the caller must multiply by u^(1 / shape), for a uniform u.
template <class T>
class marsaglia_tsang {
 public:
  GPURAND_INLINE explicit marsaglia_tsang(T shape)
      : d_(add(shape, shape < 1 ? 2 * third : -third)), c_(quotient(third, any_square_root(d_))) {}

  template <class Engine>
  GPURAND_INLINE T sample(Engine& random) const {
    // The first try stands outside the loop, where the compiler knows that it has no spare normal.
    T w;
    if (!tries(random, w)) {
      while (!tries(random, w)) continue;
    }
    return times_cube(w);
  }

 private:
  static constexpr T third = T{1} / 3;

  template <class Engine>
  GPURAND_INLINE bool tries(Engine& random, T& w) const {
    const T x = random.draw(normal<T>());
    w = rounded_product(c_, x);
    return accepts(x, w, random.draw(open_uniform<T>()));
  }

  // The paper's test is log u < x^2 / 2 + d (1 - v + log v), for v = (1 + w)^3. Its terms cancel
  // where d is large, so here they are gathered by powers of w. The right side is at least
  // -(x w)^2 / (12 min(1, 1 + w)), which spares nearly every accepted candidate the logarithms.
  GPURAND_INLINE bool accepts(T x, T w, T u) const {
    const T xw = multiply(x, w);
    if (multiply(xw, xw) < multiply(fma(u, T{-12}, T{12}), minimum(T{1}, w + 1))) return true;
    if (w <= -1) return false;
    const T per_d = fma(multiply(w, w), T{1.5} - w, multiply(T{3}, log1p_minus_x(w)));
    return log_of_ordinary(u) < multiply(d_, per_d);
  }

  // d (1 + w)^3. Rounding 1 + w would lose a small w, and expanding the cube would cancel near -1.
  GPURAND_INLINE T times_cube(T w) const {
    const T base = w + 1, cubed = multiply(multiply(d_, base), multiply(base, base));
    return w < T{-0.25} ? cubed : fma(multiply(d_, w), polynomial(w, T{3}, T{3}, T{1}), d_);
  }

  T d_, c_;
};

// log u. Near 1 it comes from 1 - u, which has finer steps there: a tiny shape magnifies them.
template <class T, class Engine>
GPURAND_INLINE T log_of_uniform(Engine& random) {
  const uint64_t word = random.draw(conditional<sizeof(T) == 4, bits32, bits64>());
  const split<T> u = split_of(open_uniform<T>()({low(word), high(word), 0, 0}, 0));
  const T complement = open_uniform<T>()({low(~word), high(~word), 0, 0}, 0);
  return log_of(u.exponent, u.exponent == 0 ? -complement : u.rest);
}

}  // namespace detail

// The mean is shape * scale. A value too small for T is 0, and one too large is infinite.
// Write gpurand::gamma in full, because <math.h> has a function of the same name.
template <class T = float>
class gamma : public detail::sampler<detail::real<T>> {
 public:
  using parameters = detail::types<T, T>;

  GPURAND_INLINE explicit gamma(T shape, T scale = 1)
      : shape_(detail::without_minus_zero(shape)), scale_(scale), standard_(shape) {}

  [[nodiscard]] GPURAND_INLINE errc check() const {
    using detail::is_finite_from_zero;
    return is_finite_from_zero(shape_) && is_finite_from_zero(scale_) ? errc::ok : errc::bad_gamma;
  }

  GPURAND_INLINE static errc check_known(detail::if_known<T> shape, detail::if_known<T> scale) {
    return gamma(shape.value_or(1), scale.value_or(1)).check();
  }

  GPURAND_INLINE void remake() { *this = gamma(shape_, scale_); }

  GPURAND_INLINE bool starts_with_normal() const { return true; }

  template <class Engine>
  GPURAND_INLINE T sample(Engine& random) const {
    using namespace detail;
    const T value = standard_.sample(random);
    if (shape_ >= 1) return rounded_product(value, scale_);
    // u^(1 / shape) in two halves. The whole may underflow where its product with the scale
    // doesn't.
    const T half = math::exp(quotient(multiply(log_of_uniform<T>(random), T{0.5}), shape_));
    return rounded_product(multiply(value, half), multiply(half, scale_));
  }

 private:
  T shape_, scale_;
  detail::marsaglia_tsang<T> standard_;
};

}  // namespace gpurand
