// CUDA's functions on bits and integers, its conversions, and a few odd ones.
#pragma once

#include <math.h>

#include <limits>

#include "hooks.hpp"

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline unsigned long long __brevll(unsigned long long x) {
  unsigned long long reversed = 0;
  for (int bit = 0; bit < 64; ++bit) reversed = reversed << 1 | (x >> bit & 1);
  return reversed;
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }

inline int __mulhi(int a, int b) { return 1LL * a * b >> 32; }
inline unsigned __umulhi(unsigned a, unsigned b) { return 1ULL * a * b >> 32; }
inline long long __mul64hi(long long a, long long b) { return __int128_t{a} * b >> 64; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return __uint128_t{a} * b >> 64;
}
inline int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return (1ULL * high << 32 | low) << shift % 32 >> 32;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return (1ULL * high << 32 | low) >> shift % 32;
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned choice) {
  const unsigned long long bytes = 1ULL * high << 32 | low;
  unsigned chosen = 0;
  for (int i = 0; i < 4; ++i) chosen |= (bytes >> 8 * (choice >> 4 * i & 7) & 0xff) << 8 * i;
  return chosen;
}

namespace practice {

template <class To, class From>
To same_bits(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

// A card's conversions stop at the ends of the integer's range.
template <class Integer>
Integer clamped(double whole) {
  using Limits = std::numeric_limits<Integer>;
  if (whole >= static_cast<double>(Limits::max())) return Limits::max();
  if (whole <= static_cast<double>(Limits::min())) return Limits::min();
  return whole == whole ? static_cast<Integer>(whole) : 0;
}

}  // namespace practice

inline int __float_as_int(float x) { return practice::same_bits<int>(x); }
inline unsigned __float_as_uint(float x) { return practice::same_bits<unsigned>(x); }
inline float __int_as_float(int x) { return practice::same_bits<float>(x); }
inline float __uint_as_float(unsigned x) { return practice::same_bits<float>(x); }
inline long long __double_as_longlong(double x) { return practice::same_bits<long long>(x); }
inline double __longlong_as_double(long long x) { return practice::same_bits<double>(x); }
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }
inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(1LL * high << 32 | static_cast<unsigned>(low));
}

#define PRACTICE_CONVERSIONS(Real, name, Integer)                                                \
  inline Integer __##Real##2##name##_rn(Real x) { return practice::clamped<Integer>(rint(x)); }  \
  inline Integer __##Real##2##name##_rz(Real x) { return practice::clamped<Integer>(trunc(x)); } \
  inline Integer __##Real##2##name##_ru(Real x) { return practice::clamped<Integer>(ceil(x)); }  \
  inline Integer __##Real##2##name##_rd(Real x) { return practice::clamped<Integer>(floor(x)); } \
  inline Real __##name##2##Real##_rn(Integer x) { return x; }
PRACTICE_CONVERSIONS(float, int, int)
PRACTICE_CONVERSIONS(float, uint, unsigned)
PRACTICE_CONVERSIONS(float, ll, long long)
PRACTICE_CONVERSIONS(float, ull, unsigned long long)
PRACTICE_CONVERSIONS(double, int, int)
PRACTICE_CONVERSIONS(double, uint, unsigned)
PRACTICE_CONVERSIONS(double, ll, long long)
PRACTICE_CONVERSIONS(double, ull, unsigned long long)
#undef PRACTICE_CONVERSIONS
inline float __double2float_rn(double x) { return x; }

template <class T>
T __ldg(const T* address) {
  return *address;
}
inline unsigned __isLocal(const void* p) { return practice::is_local(p); }
inline unsigned __isShared(const void* p) { return practice::is_in(p, practice::Space::shared); }
inline unsigned __isConstant(const void* p) {
  return practice::is_in(p, practice::Space::constant);
}
inline unsigned __isGlobal(const void* p) {
  return !__isLocal(p) && !__isShared(p) && !__isConstant(p);
}
[[noreturn]] inline void __trap() { practice::trap(); }
inline void __nanosleep(unsigned /*nanoseconds*/) {}
inline long long clock64() { return practice::ticks(); }
