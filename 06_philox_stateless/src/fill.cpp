#include "gpurand/fill.hpp"

#include "job.hpp"

namespace gpurand {

template <class Distribution>
void fill(position at, const Distribution& distribution, typename Distribution::value_type* out,
          std::size_t n, target on) {
  detail::run(detail::job<Distribution>{at, distribution, nullptr, out, n}, on);
}

#define INSTANTIATE(D) template void fill(position, const D&, D::value_type*, std::size_t, target);
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE)

}  // namespace gpurand
