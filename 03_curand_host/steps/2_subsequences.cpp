// The host API's output is not one sequence. It runs many device-API generators side by side, each
// on its own subsequence, and they take turns to write. An ordering is a rule for these turns.
// Run it alone: ./course run 03 --step 2
#include <stdexcept>

#include "curand_host.hpp"

namespace curand_host {
namespace {

Origin take_turns(std::uint64_t index, std::uint64_t subsequences, std::uint64_t words_per_turn) {
  const std::uint64_t turn = index / words_per_turn;
  return {turn % subsequences, turn / subsequences * words_per_turn + index % words_per_turn};
}

}  // namespace

Origin origin_of(const Kind& kind, std::uint64_t index) {
  if (kind.ordering == CURAND_ORDERING_PSEUDO_DEFAULT) {
    if (kind.type == CURAND_RNG_PSEUDO_XORWOW) return take_turns(index, 4096, 1);
    if (kind.type == CURAND_RNG_PSEUDO_MRG32K3A) return take_turns(index, 81920, 1);
    if (kind.type == CURAND_RNG_PSEUDO_MTGP32) return take_turns(index, 192, 256);
    if (kind.type == CURAND_RNG_PSEUDO_PHILOX4_32_10) return take_turns(index, 65536, 4);
  }
  throw std::invalid_argument(
      std::string("subsequences are known for xorwow, mrg32k3a, mtgp32 and philox, not for ") +
      kind.name);
}

}  // namespace curand_host
