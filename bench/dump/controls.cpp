// Sources that are bad on purpose. A battery that passes one of them has shown nothing, and a
// picture of one shows what a mistake in seeding looks like.
#include <curand_kernel.h>

#include "gpurand/distributions.hpp"
#include "sources.hpp"
#include "steps/minstd.hpp"

namespace dump {
namespace {

constexpr std::uint64_t words_per_launch = 4096;

// IBM's generator of the 1960s, all of whose triples lie on fifteen planes. Its state is odd.
Words randu(std::uint64_t seed) {
  return one_by_one([word = static_cast<std::uint32_t>(seed) | 1]() mutable {
    return word = word * 65539 % 0x80000000;
  });
}

Words minstd_thread_seed(std::uint64_t seed) {
  using namespace thrust_counting;
  return one_by_one([seed]() mutable { return multiply(engine_seed(seed++), multiplier); });
}

Words xorwow_thread_seed(std::uint64_t seed) {
  return one_by_one([seed]() mutable {
    curandState state;
    curand_init(seed++, 0, 0, &state);
    return curand(&state);
  });
}

Words same_stream(std::uint64_t seed) {
  return one_by_one([seed, i = std::uint64_t{0}]() mutable {
    return gpurand::value_at({seed, 0, i++ % words_per_launch}, gpurand::bits32());
  });
}

}  // namespace

std::vector<Source> controls() {
  return {
      {"control_randu", "RANDU, a bad generator", randu, 31, std::uint64_t{1} << 29},
      {"control_minstd_thread_seed",
       "each thread's first draw, with seed + thread as minstd's seed", minstd_thread_seed, 31,
       thrust_counting::modulus},
      {"control_xorwow_thread_seed",
       "each thread's first draw, with seed + thread as XORWOW's seed", xorwow_thread_seed},
      {"control_same_stream", "launches of 4,096 Philox words that all use the same stream",
       same_stream},
  };
}

}  // namespace dump
