// The generators that lesson 01 puts on trial. cuRAND's two also compile as plain C++.
#include <curand_kernel.h>

#include "host_thrust.hpp"
#include "judge.hpp"

namespace host_thrust {
namespace {

template <class State>
Suspect from_curand(const char* name, std::uint64_t seed) {
  State state;
  curand_init(seed, 0, 0, &state);
  return {name, 32, [state]() mutable { return curand(&state); }};
}

}  // namespace

Suspect randu(std::uint64_t seed) {
  const std::uint32_t odd_seed = static_cast<std::uint32_t>(seed) | 1;
  return {"RANDU", 31, [word = odd_seed]() mutable { return word = word * 65539 % 0x80000000; }};
}

Suspect minstd(std::uint64_t seed) { return {"minstd", 31, seeded_engine(seed)}; }
Suspect xorwow(std::uint64_t seed) { return from_curand<curandStateXORWOW>("XORWOW", seed); }
Suspect philox(std::uint64_t seed) { return from_curand<curandStatePhilox4_32_10>("Philox", seed); }

}  // namespace host_thrust
