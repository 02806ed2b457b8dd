// An engine makes random integers from a state that we own, and a distribution shapes them. The
// risk is an unnoticed copy: a copy of an engine gives the same numbers as the original.
// Run it alone: ./course run 01 --step 2
#include <thrust/execution_policy.h>
#include <thrust/generate.h>

#include "host_thrust.hpp"

namespace host_thrust {

void EngineAndDistribution::fill(float* out, std::size_t n) {
  // thrust::generate copies its functor, so the functor must refer to the engine and not hold it.
  thrust::generate(thrust::seq, out, out + n, [this] { return unit_uniform(engine_); });
}

}  // namespace host_thrust
