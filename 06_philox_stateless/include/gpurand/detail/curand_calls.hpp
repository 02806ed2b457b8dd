// cuRAND's calls that draw from a state. Each runs in a kernel and on the host, with the same bits.
#pragma once

#include "curand_states.hpp"

// A call's result, if State is a state of that sort.
#define GPURAND_FROM(sort, Value) \
  template <class State>          \
  GPURAND_INLINE gpurand::detail::stand_in::from_##sort<State, Value>
#define GPURAND_OURS gpurand::detail::stand_in

// CUDA 13 warns of each mention of double4, but cuRAND's own functions still return it.
#if defined(__NV_SILENCE_DEPRECATION_BEGIN)
__NV_SILENCE_DEPRECATION_BEGIN
#endif

GPURAND_FROM(any, decltype(State().words())) curand(State* state) { return state->words(); }
GPURAND_FROM(pseudo, uint4) curand4(State* state) {
  const gpurand::block words = GPURAND_OURS::four_words(*state);
  return {words.x, words.y, words.z, words.w};
}

GPURAND_FROM(any, float) curand_uniform(State* state) {
  return GPURAND_OURS::next_uniform<float>(*state);
}
GPURAND_FROM(any, double) curand_uniform_double(State* state) {
  return GPURAND_OURS::next_uniform<double>(*state);
}

// Only Philox has these three.
GPURAND_INLINE float4 curand_uniform4(curandStatePhilox4_32_10_t* state) {
  using GPURAND_OURS::middle_of;
  const uint4 words = curand4(state);
  return {middle_of<float>(words.x), middle_of<float>(words.y), middle_of<float>(words.z),
          middle_of<float>(words.w)};
}
GPURAND_INLINE double2 curand_uniform2_double(curandStatePhilox4_32_10_t* state) {
  using GPURAND_OURS::philox_uniform_of;
  const uint4 words = curand4(state);
  return {philox_uniform_of(words.x, words.y), philox_uniform_of(words.z, words.w)};
}
GPURAND_INLINE double4 curand_uniform4_double(curandStatePhilox4_32_10_t* state) {
  const double2 first = curand_uniform2_double(state), second = curand_uniform2_double(state);
  return {first.x, first.y, second.x, second.y};
}

GPURAND_FROM(any, float) curand_normal(State* state) {
  return GPURAND_OURS::next_normal<float>(*state);
}
GPURAND_FROM(any, double) curand_normal_double(State* state) {
  return GPURAND_OURS::next_normal<double>(*state);
}

// A vector of normals comes from fresh words, and leaves a spare waiting.
GPURAND_FROM(pseudo, float2) curand_normal2(State* state) {
  const auto pair = GPURAND_OURS::next_normals<float>(*state);
  return {pair.first, pair.second};
}
GPURAND_FROM(pseudo, double2) curand_normal2_double(State* state) {
  const auto pair = GPURAND_OURS::next_normals<double>(*state);
  return {pair.first, pair.second};
}
GPURAND_FROM(pseudo, float4) curand_normal4(State* state) {
  const gpurand::block words = GPURAND_OURS::four_words(*state);
  const gpurand::normal<float> standard;
  return {standard(words, 0), standard(words, 1), standard(words, 2), standard(words, 3)};
}
GPURAND_FROM(pseudo, double4) curand_normal4_double(State* state) {
  const double2 first = curand_normal2_double(state), second = curand_normal2_double(state);
  return {first.x, first.y, second.x, second.y};
}

GPURAND_FROM(any, float) curand_log_normal(State* state, float mean, float stddev) {
  return GPURAND_OURS::log_normal_of(curand_normal(state), mean, stddev);
}
GPURAND_FROM(any, double) curand_log_normal_double(State* state, double mean, double stddev) {
  return GPURAND_OURS::log_normal_of(curand_normal_double(state), mean, stddev);
}
GPURAND_FROM(pseudo, float2) curand_log_normal2(State* state, float mean, float stddev) {
  return GPURAND_OURS::two_log_normals_of(curand_normal2(state), mean, stddev);
}
GPURAND_FROM(pseudo, double2) curand_log_normal2_double(State* state, double mean, double stddev) {
  return GPURAND_OURS::two_log_normals_of(curand_normal2_double(state), mean, stddev);
}
GPURAND_FROM(pseudo, float4) curand_log_normal4(State* state, float mean, float stddev) {
  return GPURAND_OURS::four_log_normals_of(curand_normal4(state), mean, stddev);
}
GPURAND_FROM(pseudo, double4) curand_log_normal4_double(State* state, double mean, double stddev) {
  return GPURAND_OURS::four_log_normals_of(curand_normal4_double(state), mean, stddev);
}

GPURAND_FROM(any, unsigned) curand_poisson(State* state, double mean) {
  return GPURAND_OURS::next_poisson(*state, mean);
}
GPURAND_FROM(pseudo, uint4) curand_poisson4(State* state, double mean) {
  return {curand_poisson(state, mean), curand_poisson(state, mean), curand_poisson(state, mean),
          curand_poisson(state, mean)};
}

GPURAND_FROM(any, unsigned) curand_discrete(State* state, curandDiscreteDistribution_t table) {
  return GPURAND_OURS::next_discrete(*state, &table->table_size);
}
GPURAND_FROM(pseudo, uint4) curand_discrete4(State* state, curandDiscreteDistribution_t table) {
  const gpurand::block words = GPURAND_OURS::four_words(*state);
  const gpurand::discrete<> counts = GPURAND_OURS::discrete_after(&table->table_size);
  return {counts(words, 0), counts(words, 1), counts(words, 2), counts(words, 3)};
}

#if defined(__NV_SILENCE_DEPRECATION_END)
__NV_SILENCE_DEPRECATION_END
#endif
#undef GPURAND_FROM
#undef GPURAND_OURS
