// The two methods that the Poisson and the binomial share: a search for small means, and Hormann's
// transformed rejection for the others. Each takes a `law`, which describes the probabilities p(k).
#pragma once

#include "../distributions/open_uniform.hpp"
#include "../distributions/uniform.hpp"
#include "sampler.hpp"

namespace gpurand::detail {

// Of a Poisson's mean and a binomial's trials. It keeps a count in 32 bits, and below bad_value.
inline constexpr double largest_count_parameter = 4e9;

template <class T>
using count_type = enable_if<is_same<T, uint32_t> || is_same<exact_width<T>, int64_t>, T>;

// uniform<double>()'s value for the first two words.
GPURAND_INLINE double standard_uniform(block words) { return fraction<double>(words.word64(0)); }

// Inversion: takes p(0), p(1), ... from a uniform until nothing is left. What is left at step k is
// kept in units of p(0) / k!, so that no step divides. `total` is 1 / p(0), and law.growth(k) is
// k p(k) / p(k - 1).
template <class Law>
GPURAND_INLINE uint32_t search_from(double u, const Law& law, double total, uint32_t last) {
  double rest = fma(u, total, -1.0), term = 1, k = 0;
  uint32_t count = 0;
  do {
    // A branch costs more than a step. Steps too many do no harm, since the rest stays negative.
    for (int step = 0; step < 4; ++step) {
      count += 1 - sign_bit(rest);
      k += 1;
      term = multiply(term, law.growth(k));
      rest = fma(rest, k, -term);
    }
  } while (sign_bit(rest) == 0 && count <= last);
  return count;
}

// Rounding can leave a little over after `last`, and then the search restarts.
template <class Engine, class Law>
GPURAND_INLINE uint32_t search(Engine& random, const Law& law, double total, uint32_t last) {
  while (true) {
    const uint32_t count = search_from(random.draw(uniform<double>()), law, total, last);
    if (count <= last) return count;
  }
}

// Far beyond any count that a search should find, and below the k at which k! overflows.
inline constexpr uint32_t longest_search = 128;

// log(p(k) sqrt(2 pi mean)) for a Poisson, from z = k + 1/2 and the excess z - mean.
//
// The plain form, k log(mean) - mean - log(k!), is a small difference of huge terms. Stirling's
// series for log(k!) lets them cancel on paper, as in Loader, "Fast and accurate computation of
// binomial probabilities" (2000). What remains is small, so floats serve at any mean.
GPURAND_INLINE float log_poisson_weight(float z, float excess) {
  const float r = quotient(1.0f, z);
  const float series = multiply(
      r, polynomial(multiply(r, r), 1.0f / 24, -7.0f / 2880, 31.0f / 40320, -127.0f / 215040));
  // The series is z log z - z + log(2 pi) / 2 - log(k!), but too rough for k = 0 and 1.
  const float stirling = z < 1 ? 0.072364943f : z < 2 ? 0.027136195f : series;
  return fma(z, log1p_minus_x(rounded_product(-excess, r)), stirling);
}

// A curve that lies above a law's weights, with the names of Hormann's papers. A uniform u in
// [-1/2, 1/2) gives the candidate k = floor((2 a / (1/2 - |u|) + b) u + c).
struct hat {
  float a, b;
  float height;  // the hat is this, over the slope of k against u
  float v_r;     // for |u| up to 0.43, the weights are at least this share of the hat
  double c, last;
};

// One try, from three words. It says whether it accepts its candidate, `k`.
//
// The candidate is a double, because a float's 24 bits would favour some counts over their
// neighbours. law.log_weight(k) is log p(k) plus a constant, for k from 0 to `last`.
template <class Law>
GPURAND_INLINE bool try_under_hat(block words, const Law& law, const hat& h, double& k) {
  const double u = standard_uniform(words) - 0.5;
  const float v = open_uniform<float>()(words, 2);
  const double inverse = quotient(1.0, 0.5 - ::fabs(u));
  k = ::floor(fma(fma(2.0 * h.a, inverse, double{h.b}), u, h.c));
  if (::fabs(u) <= 0.43 && v <= h.v_r) return true;
  if (k < 0 || k > h.last) return false;
  const auto slope = static_cast<float>(fma(multiply(inverse, inverse), double{h.a}, double{h.b}));
  return multiply(v, h.height) < multiply(slope, math::exp(law.log_weight(k)));
}

template <class Engine, class Law>
GPURAND_INLINE uint32_t transformed_rejection(Engine& random, const Law& law, const hat& h) {
  double k = 0;
  while (!try_under_hat({random(), random(), random(), 0}, law, h, k)) continue;
  return static_cast<uint32_t>(k);
}

}  // namespace gpurand::detail
