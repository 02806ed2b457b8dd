// Element i takes the next word of XORWOW subsequence i mod pool_size.
#include <curand_kernel.h>

#include <algorithm>
#include <cmath>

#include "c_interop.hpp"

namespace c_interop {

std::vector<std::vector<float>> pool_dropout_reference(std::uint64_t seed, unsigned pool_size,
                                                       float p, std::size_t n, int calls) {
  std::vector<curandState> states(std::min<std::size_t>(pool_size, n));
  curandState next;
  curand_init(seed, 0, 0, &next);
  for (curandState& state : states) {
    state = next;
    skipahead_sequence(1, &next);
  }

  const double threshold = std::round(p * 0x1p32);
  std::vector<std::vector<float>> results(calls);
  for (std::vector<float>& result : results) {
    result.resize(n);
    for (std::size_t i = 0; i < n; ++i)
      result[i] = curand(&states[i % pool_size]) < threshold ? 0 : 1;
  }
  return results;
}

}  // namespace c_interop
