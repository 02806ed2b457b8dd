// The application of lesson 02: pi from darts thrown at a square. The darts are never stored, since
// transform_reduce adds each one up as it is made. The risk is to report the estimate without its
// error bar.
#include <thrust/functional.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/random/linear_congruential_engine.h>
#include <thrust/transform_reduce.h>

#include <cmath>

#include "steps/gpu_policy.cuh"
#include "thrust_counting.hpp"

namespace thrust_counting {
namespace {

struct IsHit {
  std::uint32_t seed;

  __host__ __device__ std::uint32_t operator()(std::uint32_t dart) const {
    thrust::minstd_rand engine(seed);
    engine.discard(2 * dart);  // every earlier dart has taken two words
    const std::uint64_t x = engine();
    const std::uint64_t y = engine();
    constexpr std::uint64_t radius = thrust::minstd_rand::modulus;  // the side of the square
    return x * x + y * y < radius * radius ? 1 : 0;
  }
};

}  // namespace

std::uint32_t count_hits(std::uint64_t seed, std::uint32_t first, std::uint32_t darts,
                         bool use_gpu) {
  Cursor cursor(seed);
  cursor.take(2 * (std::size_t{first} + darts));  // refuses darts beyond the engine's period
  const IsHit is_hit{cursor.seed()};
  const auto count_on = [&](auto policy) {
    const thrust::counting_iterator<std::uint32_t> dart(first);
    return thrust::transform_reduce(policy, dart, dart + darts, is_hit, 0U,
                                    thrust::plus<std::uint32_t>());
  };
  return use_gpu ? count_on(gpu_policy(nullptr)) : count_on(thrust::host);
}

Estimate estimate_pi(double hits, double darts) {
  const double share = hits / darts;
  return {4 * share, 4 * std::sqrt(share * (1 - share) / darts)};
}

}  // namespace thrust_counting
