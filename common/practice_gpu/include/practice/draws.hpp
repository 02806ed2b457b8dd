// How a generator tells the practice GPU of each word. translate.py puts these into cuRAND's
// functions, and the library's engines have a hook of their own.
#pragma once

#include <cstdint>

#include "hooks.hpp"

#define GPURAND_WATCH_WORD(generator, a, b, c, d) \
  if (!__builtin_is_constant_evaluated())         \
  practice::drew(practice::Generator::generator, a, b, c, d, 1)

namespace practice {

// Reads the state as a draw begins, and reports as it ends. So the compiler can share its loads
// with the generator's, and the counts of loads stay those of the user's kernel.
struct Draw {
  Generator generator;
  std::uint64_t a, b, c;
  unsigned words = 1;

  ~Draw() { drew(generator, a, b, c, 0, words); }
};

inline std::uint64_t joined(unsigned high, unsigned low) { return std::uint64_t{high} << 32 | low; }

template <class State>
Draw xorwow_draw(const State& s) {
  return {Generator::xorwow, joined(s.v[0], s.v[1]), joined(s.v[2], s.v[3]), joined(s.v[4], s.d)};
}

template <class State>
Draw mrg32k3a_draw(const State& s) {
  return {Generator::mrg32k3a, joined(s.s1[0], s.s2[0]), joined(s.s1[1], s.s2[1]),
          joined(s.s1[2], s.s2[2])};
}

template <class State>
Draw philox_draw(const State& s, unsigned words) {
  return {Generator::philox, 4 * joined(s.ctr.y, s.ctr.x) + s.STATE, joined(s.ctr.w, s.ctr.z),
          joined(s.key.y, s.key.x), words};
}

// Three words of the ring, where this thread reads it, stand for the whole state.
template <class State>
Draw mtgp32_draw(const State& s, unsigned thread) {
  const auto word = [&](unsigned i) { return s.s[(s.offset + thread + i) % 1024]; };
  return {Generator::mtgp32, joined(word(0), word(1)), word(s.k->pos_tbl[s.pIdx]), 0U + s.pIdx};
}

// Watched bit by bit, XORWOW's jumps would make curand_init a hundred times slower.
inline void jump_in_place(unsigned* v, const unsigned* matrix) {
  const XorwowWords after = jump({{v[0], v[1], v[2], v[3], v[4]}}, matrix);
  for (int w = 0; w < 5; ++w) v[w] = after.v[w];
}

}  // namespace practice
