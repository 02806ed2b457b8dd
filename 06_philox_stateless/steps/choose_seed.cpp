// Where a seed should come from. Not the clock: jobs that start in the same second would be
// copies of each other. Ask the operating system once, and record the answer with the results.
#include <random>

#include "philox_stateless.hpp"

namespace philox_stateless {

std::uint64_t choose_seed() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>()(entropy);
}

}  // namespace philox_stateless
