// A word of the host API, rebuilt from its origin. cuRAND's device functions compile for the CPU as
// they are, but for MTGP32's, which needs a block of threads: that one is Saito and Matsumoto's
// recurrence, run serially from cuRAND's starting state.
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>

#include "curand_host.hpp"

namespace curand_host {
namespace {

template <class State>
std::uint32_t device_api_word(std::uint64_t seed, Origin origin) {
  State state;
  curand_init(seed, origin.subsequence, origin.offset, &state);
  return curand(&state);
}

std::uint32_t mtgp32_word(std::uint64_t seed, Origin origin) {
  constexpr std::size_t live_words = 351;
  const mtgp32_params_fast_t& set = mtgp32dc_params_fast_11213[origin.subsequence];
  const auto folded_seed = static_cast<std::uint32_t>(seed ^ (seed >> 32));
  std::vector<std::uint32_t> x(live_words);
  mtgp32_init_state(x.data(), &set,
                    folded_seed + static_cast<std::uint32_t>(origin.subsequence) + 1);

  for (std::size_t i = 0; i <= origin.offset; ++i) {
    std::uint32_t mixed = (x[i] & set.mask) ^ x[i + 1];
    mixed ^= (mixed << set.sh1) ^ (x[i + set.pos] >> set.sh2);
    x.push_back(mixed ^ set.tbl[mixed % 16]);
  }
  std::uint32_t tempering = x[origin.offset + set.pos - 1];
  tempering ^= tempering >> 16;
  tempering ^= tempering >> 8;
  return x.back() ^ set.tmp_tbl[tempering % 16];
}

}  // namespace

std::uint32_t reference_word(const Kind& kind, std::uint64_t seed, std::uint64_t index) {
  const Origin origin = origin_of(kind, index);
  switch (kind.type) {
    case CURAND_RNG_PSEUDO_XORWOW:
      return device_api_word<curandStateXORWOW_t>(seed, origin);
    case CURAND_RNG_PSEUDO_MRG32K3A:
      return device_api_word<curandStateMRG32k3a_t>(seed, origin);
    case CURAND_RNG_PSEUDO_MTGP32:
      return mtgp32_word(seed, origin);
    default:
      return device_api_word<curandStatePhilox4_32_10_t>(seed, origin);
  }
}

}  // namespace curand_host
