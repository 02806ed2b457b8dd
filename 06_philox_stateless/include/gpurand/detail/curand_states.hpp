// The stand-in's states, and the calls that set them up and move them on. Programs declare these
// structs by their tags, so they have cuRAND's names, outside any namespace.
#pragma once

#include "../curand/curand.h"
#include "curand_values.hpp"
#include "jumping_engine.hpp"
#include "philox_words.hpp"
#include "sobol_words.hpp"

#define GPURAND_PSEUDO_RANDOM_STATE(Tag, name, Words)                           \
  struct Tag {                                                                  \
    static constexpr auto gpurand_kind = gpurand::detail::stand_in::kind::name; \
    gpurand::detail::Words words;                                               \
    float spare_float;                                                          \
    double spare_double;                                                        \
  };                                                                            \
  using Tag##_t = Tag
GPURAND_PSEUDO_RANDOM_STATE(curandStateXORWOW, xorwow, jumping_engine);
GPURAND_PSEUDO_RANDOM_STATE(curandStateMRG32k3a, mrg32k3a, jumping_engine);
GPURAND_PSEUDO_RANDOM_STATE(curandStatePhilox4_32_10, philox, philox_words);
#undef GPURAND_PSEUDO_RANDOM_STATE
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;

#define GPURAND_SOBOL_STATE(Tag, Word)                                           \
  struct Tag {                                                                   \
    static constexpr auto gpurand_kind = gpurand::detail::stand_in::kind::sobol; \
    gpurand::detail::sobol_words<Word> words;                                    \
  };                                                                             \
  using Tag##_t = Tag
GPURAND_SOBOL_STATE(curandStateSobol32, unsigned);
GPURAND_SOBOL_STATE(curandStateScrambledSobol32, unsigned);
GPURAND_SOBOL_STATE(curandStateSobol64, unsigned long long);
GPURAND_SOBOL_STATE(curandStateScrambledSobol64, unsigned long long);
#undef GPURAND_SOBOL_STATE

namespace gpurand::detail::stand_in {

// MRG32k3a has 2^51 subsequences in each of its sequences.
inline constexpr unsigned subsequence_bits = 51;

template <class State>
GPURAND_INLINE void start(State& state, uint64_t key, uint64_t subsequence, uint64_t offset) {
  state.words.start(key, subsequence, offset);
  clear_spares(state);
}

}  // namespace gpurand::detail::stand_in

GPURAND_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStateXORWOW_t* state) {
  namespace ours = gpurand::detail;
  ours::stand_in::start(*state, seed ^ ours::xorwow_key_tweak, subsequence, offset);
}
GPURAND_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStateMRG32k3a_t* state) {
  namespace ours = gpurand::detail;
  ours::stand_in::start(*state, seed ^ ours::mrg32k3a_key_tweak, subsequence, offset);
}
GPURAND_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, curandStatePhilox4_32_10_t* state) {
  gpurand::detail::stand_in::start(*state, seed, subsequence, offset);
}

GPURAND_INLINE void curand_init(const curandDirectionVectors32_t directions, unsigned offset,
                                curandStateSobol32_t* state) {
  state->words.start(directions, 0, offset);
}
GPURAND_INLINE void curand_init(const curandDirectionVectors32_t directions, unsigned shift,
                                unsigned offset, curandStateScrambledSobol32_t* state) {
  state->words.start(directions, shift, offset);
}
GPURAND_INLINE void curand_init(const curandDirectionVectors64_t directions,
                                unsigned long long offset, curandStateSobol64_t* state) {
  state->words.start(directions, 0, offset);
}
GPURAND_INLINE void curand_init(const curandDirectionVectors64_t directions,
                                unsigned long long shift, unsigned long long offset,
                                curandStateScrambledSobol64_t* state) {
  state->words.start(directions, shift, offset);
}

// Skips words. Programs name the pointer's type, as in skipahead<curandStateSobol32_t*>(n, state).
template <class Pointer>
GPURAND_INLINE auto skipahead(unsigned long long words, Pointer state)
    -> decltype(void(state->gpurand_kind)) {
  state->words.skip_words(words);
}

GPURAND_INLINE void skipahead_sequence(unsigned long long count, curandStateXORWOW_t* state) {
  state->words.skip_subsequences(count);
}
GPURAND_INLINE void skipahead_sequence(unsigned long long count,
                                       curandStatePhilox4_32_10_t* state) {
  state->words.skip_subsequences(count);
}
GPURAND_INLINE void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a_t* state) {
  state->words.skip_subsequences(count);
}
GPURAND_INLINE void skipahead_sequence(unsigned long long count, curandStateMRG32k3a_t* state) {
  constexpr unsigned bits = gpurand::detail::stand_in::subsequence_bits;
  state->words.skip_subsequences(count << bits, count >> (64 - bits));
}
