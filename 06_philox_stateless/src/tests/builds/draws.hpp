// Draws from every distribution in every way that a kernel can. A compiler checks a template only
// when it is used, so including the headers would prove little.
#pragma once

#include <gpurand/curand_port.hpp>
#include <gpurand/detail/list.hpp>
#include <gpurand/engine.hpp>
#include <gpurand/generator.hpp>
#include <gpurand/math.hpp>
#include <gpurand/permutation.hpp>
#include <gpurand/sobol.hpp>

#include "digest.hpp"

template <class Distribution>
GPURAND_INLINE void draw(const Distribution& distribution, unsigned item, Digest& digest) {
  gpurand::position at = gpurand::generator::for_owner(1, 2).next();
  at.index = item;
  digest.add(distribution.check());
  digest.add(gpurand::value_at(at, distribution));
  digest.add(gpurand::engine(at.seed, at.stream, item).draw(distribution));
  gpurand::quick_engine quick(at.seed, at.stream, item);
  for (int i = 0; i < 2; ++i) digest.add(quick.draw(distribution));
}

template <class T>
GPURAND_INLINE void compute(T x, Digest& digest) {
  namespace math = gpurand::math;
  digest.add(math::fma(math::log(x), math::log1p(x), math::exp(x)));
  digest.add(math::divide(math::expm1(x), math::sqrt(x)));
}

// Any words will do for a table here.
GPURAND_INLINE void draw_from_tables(unsigned item, Digest& digest) {
  gpurand::uint32_t words[33];
  gpurand::int64_t wide_words[33];
  for (unsigned i = 0; i < 33; ++i) {
    wide_words[i] = static_cast<gpurand::int64_t>(gpurand::value_at({3, 4, i}, gpurand::bits64()));
    words[i] = static_cast<gpurand::uint32_t>(wide_words[i]);
  }
  draw(gpurand::discrete(words, 33), item, digest);
  draw(gpurand::discrete(wide_words, 33), item, digest);
  digest.add(gpurand::permutation(1, 2, 70'000)(item));
  const gpurand::sobol_axis plain(words, 0), scrambled(words, 0, 1, 2);
  digest.add(plain.uniform(item));
  digest.add(scrambled.uniform<double>(item));
  digest.add(scrambled.normal(item));
  digest.add(scrambled.normal<double>(item));
  gpurand::sobol_cursor cursor(scrambled, item, 4);
  for (int step = 0; step < 2; ++step) digest.add(cursor.next_uniform());
}

// `inexact` gets the values whose bits depend on the card.
GPURAND_INLINE void draw_all(unsigned item, Digest& exact, Digest& inexact) {
#define DRAW(D, name, parameters) \
  draw(D parameters, item, gpurand::detail::is_same<D, gpurand::fast_normal> ? inexact : exact);
  GPURAND_FOR_EACH_DISTRIBUTION(DRAW)  // NOLINT(bugprone-macro-parentheses)
#undef DRAW
  draw_from_tables(item, exact);
  gpurand::engine engine(1, 2, item);
  engine.discard(item);
  exact.add(engine.draw_block(gpurand::normal<float>())[3]);
  exact.add((gpurand::engine::max)() - engine());
  gpurand::state state;
  curand_init(1, item, 0, &state);
  compute(curand_uniform4(&state).w, exact);
  compute(curand_normal2_double(&state).y, exact);
}

// Writes two digests for an item: of its exact values, and of the others.
#if GPURAND_GPU_COMPILER
extern "C" __global__ void digest_item(unsigned long long* out) {
  const unsigned item = blockIdx.x * blockDim.x + threadIdx.x;
#else
// NOLINTNEXTLINE(misc-definitions-in-headers): one file of each program includes this
extern "C" void digest_item(unsigned item, unsigned long long* out) {
#endif
  Digest exact, inexact;
  draw_all(item, exact, inexact);
  out[2 * item] = exact.hash;
  out[2 * item + 1] = inexact.hash;
}
