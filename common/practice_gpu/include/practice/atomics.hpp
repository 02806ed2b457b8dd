// Atomics and fences. One thread runs at a time, so an atomic is a plain update that says so first.
#pragma once

#include "hooks.hpp"

namespace practice {

// Keeps a parameter out of deduction, so that atomicAdd(&a_float, 1) converts the 1.
template <class T>
struct Given {
  using type = T;
};

// Neither access may be watched a second time, as an ordinary one.
template <class T>
[[gnu::noinline, gnu::no_sanitize("thread")]] T load_for_atomic(T* address) {
  begin_atomic(address, sizeof(T), __builtin_return_address(0));
  return *address;
}
template <class T>
[[gnu::noinline, gnu::no_sanitize("thread")]] void store_for_atomic(T* address, T value) {
  *address = value;
}

}  // namespace practice

#define PRACTICE_ATOMIC_NAMED(name, result, ...)                        \
  template <class T>                                                    \
  T name(T* address, __VA_ARGS__ typename practice::Given<T>::type x) { \
    const T old = practice::load_for_atomic(address);                   \
    practice::store_for_atomic<T>(address, result);                     \
    return old;                                                         \
  }
#define PRACTICE_ATOMIC(name, ...)                 \
  PRACTICE_ATOMIC_NAMED(name, __VA_ARGS__)         \
  PRACTICE_ATOMIC_NAMED(name##_block, __VA_ARGS__) \
  PRACTICE_ATOMIC_NAMED(name##_system, __VA_ARGS__)

PRACTICE_ATOMIC(atomicAdd, old + x, )
PRACTICE_ATOMIC(atomicSub, old - x, )
PRACTICE_ATOMIC(atomicExch, x, )
PRACTICE_ATOMIC(atomicMin, x < old ? x : old, )
PRACTICE_ATOMIC(atomicMax, x > old ? x : old, )
PRACTICE_ATOMIC(atomicInc, old >= x ? 0 : old + 1, )
PRACTICE_ATOMIC(atomicDec, old == 0 || old > x ? x : old - 1, )
PRACTICE_ATOMIC(atomicAnd, (old & x), )
PRACTICE_ATOMIC(atomicOr, old | x, )
PRACTICE_ATOMIC(atomicXor, old ^ x, )
PRACTICE_ATOMIC(atomicCAS, old == expected ? x : old, typename practice::Given<T>::type expected, )

#undef PRACTICE_ATOMIC
#undef PRACTICE_ATOMIC_NAMED

inline void __threadfence() { practice::fence(); }
inline void __threadfence_block() { practice::fence(); }
inline void __threadfence_system() { practice::fence(); }
