// cuRAND's generators, the orderings that each accepts, and what each can't do.
// Run it alone: ./course run 03 --step 3
#include <stdexcept>

#include "curand_host.hpp"

namespace curand_host {

bool Kind::is_sobol() const { return ordering == CURAND_ORDERING_QUASI_DEFAULT; }

bool Kind::has_64_bit_words() const {
  return type == CURAND_RNG_QUASI_SOBOL64 || type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
}

bool Kind::has_offset() const {
  if (type == CURAND_RNG_PSEUDO_PHILOX4_32_10) return ordering != CURAND_ORDERING_PSEUDO_DYNAMIC;
  return type != CURAND_RNG_PSEUDO_MTGP32 && type != CURAND_RNG_PSEUDO_MT19937;
}

bool Kind::repeats_normals() const {
  return type == CURAND_RNG_PSEUDO_XORWOW && ordering == CURAND_ORDERING_PSEUDO_DYNAMIC;
}

bool Kind::gpu_only() const {
  return ordering == CURAND_ORDERING_PSEUDO_DYNAMIC ||
         (type == CURAND_RNG_PSEUDO_MT19937 && ordering == CURAND_ORDERING_PSEUDO_BEST);
}

const std::vector<Kind>& pseudorandom_kinds() {
  static const std::vector<Kind> kinds = {
      {"xorwow", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DEFAULT},
      {"xorwow_best", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_BEST},
      {"xorwow_legacy", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_LEGACY},
      {"xorwow_seeded", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_SEEDED},
      {"xorwow_dynamic", CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DYNAMIC},
      {"mrg32k3a", CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_DEFAULT},
      {"mrg32k3a_best", CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_BEST},
      {"mrg32k3a_legacy", CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_LEGACY},
      {"mrg32k3a_dynamic", CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_DYNAMIC},
      {"mtgp32", CURAND_RNG_PSEUDO_MTGP32, CURAND_ORDERING_PSEUDO_DEFAULT},
      {"mtgp32_best", CURAND_RNG_PSEUDO_MTGP32, CURAND_ORDERING_PSEUDO_BEST},
      {"mtgp32_legacy", CURAND_RNG_PSEUDO_MTGP32, CURAND_ORDERING_PSEUDO_LEGACY},
      {"mtgp32_dynamic", CURAND_RNG_PSEUDO_MTGP32, CURAND_ORDERING_PSEUDO_DYNAMIC},
      {"mt19937", CURAND_RNG_PSEUDO_MT19937, CURAND_ORDERING_PSEUDO_DEFAULT},
      {"mt19937_best", CURAND_RNG_PSEUDO_MT19937, CURAND_ORDERING_PSEUDO_BEST},
      {"mt19937_legacy", CURAND_RNG_PSEUDO_MT19937, CURAND_ORDERING_PSEUDO_LEGACY},
      {"philox", CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DEFAULT},
      {"philox_best", CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_BEST},
      {"philox_legacy", CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_LEGACY},
      {"philox_dynamic", CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DYNAMIC},
  };
  return kinds;
}

const std::vector<Kind>& sobol_kinds() {
  static const std::vector<Kind> kinds = {
      {"sobol32", CURAND_RNG_QUASI_SOBOL32, CURAND_ORDERING_QUASI_DEFAULT},
      {"sobol32_scrambled", CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_ORDERING_QUASI_DEFAULT},
      {"sobol64", CURAND_RNG_QUASI_SOBOL64, CURAND_ORDERING_QUASI_DEFAULT},
      {"sobol64_scrambled", CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, CURAND_ORDERING_QUASI_DEFAULT},
  };
  return kinds;
}

Kind kind_named(const std::string& name) {
  std::string choices;
  for (const auto* kinds : {&pseudorandom_kinds(), &sobol_kinds()}) {
    for (const Kind& kind : *kinds) {
      if (name == kind.name) return kind;
      choices.append(" ").append(kind.name);
    }
  }
  throw std::invalid_argument("no generator is named '" + name + "'; choose from" + choices);
}

// MRG32k3a is two recurrences, each modulo a modulus just below 2^32. cuRAND starts both from
// multiples of the seed's salted halves, and a recurrence that starts at zero stays there.
void require_sound_seed(const Kind& kind, std::uint64_t seed) {
  if (kind.type != CURAND_RNG_PSEUDO_MRG32K3A) return;
  const std::uint64_t salted = seed ^ 0xAAAAAAAA55555555;
  for (const std::uint64_t modulus : {4294967087U, 4294944443U}) {
    if ((salted & UINT32_MAX) % modulus == 0 && (salted >> 32) % modulus == 0) {
      throw std::invalid_argument("seed " + std::to_string(seed) +
                                  " is degenerate for MRG32k3a, whose recurrence it starts at zero:"
                                  " choose another");
    }
  }
}

}  // namespace curand_host
