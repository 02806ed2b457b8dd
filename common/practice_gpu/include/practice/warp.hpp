// Barriers, shuffles and votes.
#pragma once

#include <vector_types.h>

#include "hooks.hpp"

// A barrier is known by its line, because the compiler may copy its call.
#define PRACTICE_PLACE const char *file = __builtin_FILE(), int line = __builtin_LINE()
inline void __syncthreads(PRACTICE_PLACE) { practice::barrier(false, file, line); }
inline int __syncthreads_count(int vote, PRACTICE_PLACE) {
  return practice::barrier(vote != 0, file, line);
}
inline int __syncthreads_or(int vote, PRACTICE_PLACE) {
  return practice::barrier(vote != 0, file, line) != 0;
}
inline int __syncthreads_and(int vote, PRACTICE_PLACE) {
  return practice::barrier(vote == 0, file, line) == 0;
}
#undef PRACTICE_PLACE

inline void __syncwarp(unsigned mask = 0xffffffff) { practice::sync_warp(mask); }
[[gnu::always_inline]] inline unsigned __activemask() { return practice::active_mask(); }

inline unsigned __ballot_sync(unsigned mask, int vote) { return practice::ballot(mask, vote != 0); }
inline int __any_sync(unsigned mask, int vote) { return practice::ballot(mask, vote != 0) != 0; }
inline int __all_sync(unsigned mask, int vote) { return practice::ballot(mask, vote == 0) == 0; }

namespace practice {

template <class T>
std::uint64_t bits_of(T value) {
  static_assert(sizeof value <= 8, "a lane can hand over at most 8 bytes");
  std::uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return bits;
}

// A warp splits into groups of `width` lanes. A lane that asks outside its group keeps its value.
template <class T>
T from_place(unsigned mask, T value, long long place, int width) {
  const unsigned first = lane() / width * width;
  const unsigned from = place >= 0 && place < width ? first + place : lane();
  const std::uint64_t bits = shuffle(mask, bits_of(value), from);
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T, class Combine>
T reduce(unsigned mask, T value, Combine combine) {
  T all = value;
  for (unsigned from = 0; from < 32; ++from) {
    if ((mask >> from & 1) == 0) continue;
    const T other = from_place(mask, value, from, 32);
    if (from != lane()) all = combine(all, other);
  }
  return all;
}

}  // namespace practice

template <class T>
T __shfl_sync(unsigned mask, T value, int from, int width = 32) {
  return practice::from_place(mask, value, from & (width - 1), width);
}
template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = 32) {
  return practice::from_place(mask, value, practice::lane() % width - 0LL - distance % 32, width);
}
template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = 32) {
  return practice::from_place(mask, value, practice::lane() % width + distance % 32, width);
}
// This one may also read from an earlier group.
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int flip, int width = 32) {
  const unsigned own = practice::lane(), other = (own ^ flip) % 32;
  return practice::from_place(mask, value, other / width <= own / width ? other : own, 32);
}

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
  return practice::match(mask, practice::bits_of(value));
}

template <class T>
T __reduce_add_sync(unsigned mask, T value) {
  return practice::reduce(mask, value, [](T a, T b) { return a + b; });
}
template <class T>
T __reduce_min_sync(unsigned mask, T value) {
  return practice::reduce(mask, value, [](T a, T b) { return a < b ? a : b; });
}
template <class T>
T __reduce_max_sync(unsigned mask, T value) {
  return practice::reduce(mask, value, [](T a, T b) { return a > b ? a : b; });
}
