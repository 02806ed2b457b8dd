// cuRAND's device API over the quick engine. To port a program, include this header and write
// gpurand::state where it says curandState. See docs/coming-from-curand.md.
//
// Each draw keeps its meaning, but the numbers are not cuRAND's. All of them run on the host too,
// without CUDA. They are overloads, so curand_kernel.h may be included before or after.
#pragma once

#include "detail/one_poisson.hpp"
#include "detail/vectors.hpp"
#include "distributions/open_uniform.hpp"
#include "quick_engine.hpp"

namespace gpurand {

using state = quick_engine;

// Costs one Philox block. The subsequence is the item, and the offset is the stream. So another
// offset gives independent numbers, where cuRAND's skips ahead in the same ones.
GPURAND_INLINE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, state* s) {
  *s = state(seed, offset, subsequence);
}

GPURAND_INLINE unsigned curand(state* s) { return (*s)(); }

// Never 0, as in cuRAND. Ours are never 1 either.
GPURAND_INLINE float curand_uniform(state* s) { return s->draw(open_uniform<float>()); }
GPURAND_INLINE double curand_uniform_double(state* s) { return s->draw(open_uniform<double>()); }

GPURAND_INLINE float curand_normal(state* s) { return s->draw(normal<float>()); }
GPURAND_INLINE double curand_normal_double(state* s) { return s->draw(normal<double>()); }

// Exact, where cuRAND's is not. A mean outside [0, 4e9] gives 0xffffffff.
GPURAND_INLINE unsigned curand_poisson(state* s, double mean) {
  return detail::one_poisson(*s, mean);
}

GPURAND_INLINE float curand_log_normal(state* s, float mean, float stddev) {
  return s->draw(log_normal<float>(mean, stddev));
}
GPURAND_INLINE double curand_log_normal_double(state* s, double mean, double stddev) {
  return s->draw(log_normal<double>(mean, stddev));
}

// A vector holds what as many single calls give. Braces are evaluated from left to right.
GPURAND_INLINE detail::four<unsigned> curand4(state* s) {
  return {curand(s), curand(s), curand(s), curand(s)};
}
GPURAND_INLINE detail::four<float> curand_uniform4(state* s) {
  return {curand_uniform(s), curand_uniform(s), curand_uniform(s), curand_uniform(s)};
}
GPURAND_INLINE detail::two<double> curand_uniform2_double(state* s) {
  return {curand_uniform_double(s), curand_uniform_double(s)};
}
GPURAND_INLINE detail::two<float> curand_normal2(state* s) {
  return {curand_normal(s), curand_normal(s)};
}
GPURAND_INLINE detail::four<float> curand_normal4(state* s) {
  return {curand_normal(s), curand_normal(s), curand_normal(s), curand_normal(s)};
}
GPURAND_INLINE detail::two<double> curand_normal2_double(state* s) {
  return {curand_normal_double(s), curand_normal_double(s)};
}
GPURAND_INLINE detail::two<float> curand_log_normal2(state* s, float mean, float stddev) {
  return {curand_log_normal(s, mean, stddev), curand_log_normal(s, mean, stddev)};
}
GPURAND_INLINE detail::four<float> curand_log_normal4(state* s, float mean, float stddev) {
  const auto first = curand_log_normal2(s, mean, stddev);
  const auto second = curand_log_normal2(s, mean, stddev);
  return {first.x, first.y, second.x, second.y};
}
GPURAND_INLINE detail::two<double> curand_log_normal2_double(state* s, double mean, double stddev) {
  return {curand_log_normal_double(s, mean, stddev), curand_log_normal_double(s, mean, stddev)};
}

GPURAND_INLINE detail::four<unsigned> curand_poisson4(state* s, double mean) {
  const poisson<> counts(mean);
  return {s->draw(counts), s->draw(counts), s->draw(counts), s->draw(counts)};
}

GPURAND_INLINE detail::four<double> curand_uniform4_double(state* s) {
  const auto first = curand_uniform2_double(s), second = curand_uniform2_double(s);
  return {first.x, first.y, second.x, second.y};
}
GPURAND_INLINE detail::four<double> curand_normal4_double(state* s) {
  const auto first = curand_normal2_double(s), second = curand_normal2_double(s);
  return {first.x, first.y, second.x, second.y};
}
GPURAND_INLINE detail::four<double> curand_log_normal4_double(state* s, double mean,
                                                              double stddev) {
  const auto first = curand_log_normal2_double(s, mean, stddev);
  const auto second = curand_log_normal2_double(s, mean, stddev);
  return {first.x, first.y, second.x, second.y};
}

// The quick engine can't jump. Compilers quote these lines, so each has the advice at its end.
GPURAND_INLINE void skipahead(unsigned long long, state*) = delete;  // use the stand-in's state
GPURAND_INLINE void skipahead_sequence(unsigned long long, state*) = delete;  // call curand_init

}  // namespace gpurand

// cuRAND's functions are global, and some programs write ::curand_uniform.
using gpurand::curand, gpurand::curand4, gpurand::curand_init;
using gpurand::curand_log_normal, gpurand::curand_log_normal2, gpurand::curand_log_normal4;
using gpurand::curand_log_normal2_double, gpurand::curand_log_normal4_double,
    gpurand::curand_log_normal_double;
using gpurand::curand_normal, gpurand::curand_normal2, gpurand::curand_normal4;
using gpurand::curand_normal2_double, gpurand::curand_normal4_double, gpurand::curand_normal_double;
using gpurand::curand_poisson, gpurand::curand_poisson4;
using gpurand::curand_uniform, gpurand::curand_uniform4;
using gpurand::curand_uniform2_double, gpurand::curand_uniform4_double,
    gpurand::curand_uniform_double;
