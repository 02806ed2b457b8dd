// A normal that is kept between two bounds, by the proposals of Robert, "Simulation of truncated
// normal variables" (1995). Which one is used depends on the interval, and each accepts more than
// 60% of its tries. Inverting the normal's CDF would fail in a far tail, where the CDF rounds to 1.
#pragma once

#include "../detail/sampler.hpp"
#include "normal.hpp"
#include "open_uniform.hpp"

namespace gpurand {

// In [low, high]. Either bound may be infinite. The mean and the deviation are those of the normal
// before it is cut, and the bounds are values, not numbers of deviations.
template <class T = float>
class truncated_normal : public detail::sampler<detail::real<T>> {
 public:
  using parameters = detail::types<T, T, T, T>;

  // Of the mean and the deviation. Up to here, no finite bound's distance from the mean overflows.
  static constexpr T largest = static_cast<T>(sizeof(T) == 4 ? 1e30 : 1e290);

  GPURAND_INLINE truncated_normal(T mean, T stddev, T low, T high)
      : mean_(mean), stddev_(stddev), low_(low), high_(high) {
    using namespace detail;
    valid_ = is_less(low, high) && is_at_most(-largest, mean) && is_at_most(mean, largest) &&
             is_less(T{0}, stddev) && is_at_most(stddev, largest);

    // Count in deviations from the mean, in the direction from the nearer bound a to the farther b.
    const bool upward = !is_less(subtract(high, mean), subtract(mean, low));
    const T near = upward ? low : high, far = upward ? high : low;
    const T unit = multiply(stddev, upward ? T{1} : T{-1});
    const T a = quotient(subtract(near, mean), unit), b = quotient(subtract(far, mean), unit);
    const T span = subtract(far, near), width = quotient(span, unit);
    const bool holds_mean = is_less(a, T{0});
    // Twice what the log of the density falls, from its peak to b.
    const T fall = holds_mean ? multiply(b, b) : fma(width, a, multiply(width, b));

    if (is_at_most(fall, T{2})) {
      proposal_ = proposal::uniform;
      origin_ = near, step_ = span, last_ = 1;
      peak_ = holds_mean ? 0 : a, start_ = holds_mean ? a : 0, slope_ = width;
    } else if (holds_mean) {
      proposal_ = proposal::normal;
      origin_ = mean, step_ = unit, start_ = a, last_ = b;
    } else {
      // The best rate solves rate = a + 1 / rate. It rounds to a long before a^2 overflows.
      const T root = a < T{0x1p30} ? any_square_root(fma(a, a, T{4})) : a;
      const T rate = fma(a, T{0.5}, multiply(root, T{0.5}));
      proposal_ = proposal::exponential;
      origin_ = near, step_ = quotient(unit, rate), last_ = multiply(width, rate);
      slope_ = quotient(T{1}, rate), start_ = multiply(slope_, T{-1});
    }
  }

  [[nodiscard]] GPURAND_INLINE errc check() const {
    return valid_ ? errc::ok : errc::bad_truncated_normal;
  }

  GPURAND_INLINE static errc check_known(detail::if_known<T> mean, detail::if_known<T> stddev,
                                         detail::if_known<T> low, detail::if_known<T> high) {
    const T infinity = detail::bit_cast<T>(detail::exponent_mask<T>);
    return truncated_normal(mean.value_or(0), stddev.value_or(1), low.value_or(-infinity),
                            high.value_or(infinity))
        .check();
  }

  GPURAND_INLINE void remake() { *this = truncated_normal(mean_, stddev_, low_, high_); }

  GPURAND_INLINE bool starts_with_normal() const { return proposal_ == proposal::normal; }

  template <class Engine>
  GPURAND_INLINE T sample(Engine& random) const {
    using namespace detail;
    const T x = starts_with_normal() ? from_normals(random) : from_near_bound(random);
    return clamped(fma(x, step_, origin_), low_, high_);  // rounding can take it past a bound
  }

 private:
  enum class proposal { normal, uniform, exponential };

  // The first try stands outside the loop, where it needn't prepare the engine for another.
  template <class Engine>
  GPURAND_INLINE T from_normals(Engine& random) const {
    T x = better_of_two(random);
    while (!is_inside(x)) x = better_of_two(random);
    return x;
  }

  // Two at a try, because normals come in pairs, and a warp waits for its unluckiest thread.
  template <class Engine>
  GPURAND_INLINE T better_of_two(Engine& random) const {
    const T first = random.draw(normal<T>());
    const T second = random.draw(normal<T>());
    return is_inside(first) ? first : second;
  }

  GPURAND_INLINE bool is_inside(T x) const {
    const bool above = detail::is_less(start_, x), below = detail::is_less(x, last_);
    return above && below;  // both worked out first, or nvcc would branch between them
  }

  // The normal's density over the proposal's is largest at some point. A candidate that lies y
  // beyond that point is accepted with probability exp(-y (y / 2 + peak)).
  template <class Engine>
  GPURAND_INLINE T from_near_bound(Engine& random) const {
    using namespace detail;
    while (true) {
      const T u = random.draw(open_uniform<T>());
      const T x = proposal_ == proposal::uniform ? u : -log_of_ordinary(u);
      const T y = fma(x, slope_, start_), exponent = multiply(y, fma(y, T{0.5}, peak_));
      if (-log_of_ordinary(random.draw(open_uniform<T>())) >= exponent && x <= last_) return x;
    }
  }

  T mean_, stddev_, low_, high_;
  T origin_, step_, last_;  // a candidate x up to `last` stands for the value origin + x step
  T start_, slope_ = 0;     // y = start + x slope; a normal candidate must be above `start`
  T peak_ = 0;
  proposal proposal_;
  bool valid_;
};

}  // namespace gpurand
