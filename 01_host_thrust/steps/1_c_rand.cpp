// The shortest way to an array of random numbers: thrust::generate calls rand() for each element.
// The risk is rand()'s one hidden state. Any code in the process can draw from it or reseed it, and
// threads that share it take turns in no fixed order.
// Run it alone: ./course run 01 --step 1
#include <thrust/execution_policy.h>
#include <thrust/generate.h>

#include <cstdlib>

#include "host_thrust.hpp"

namespace host_thrust {

static_assert(RAND_MAX == 0x7fffffff, "the conversion below needs 31 bits from rand()");

// [fill]
CRand::CRand(std::uint64_t seed) { std::srand(static_cast<unsigned>(seed)); }

void CRand::fill(float* out, std::size_t n) {
  // The top 24 of the 31 bits fit a float exactly, so nothing rounds up to 1.
  thrust::generate(thrust::seq, out, out + n,
                   [] { return static_cast<float>(std::rand() >> 7) * 0x1p-24f; });
}
// [/fill]

}  // namespace host_thrust
