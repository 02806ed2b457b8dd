// Runs a loop on the CPU with the widest vectors that it has, chosen when the program runs.
//
// A compiler may assume neither wide vectors nor a fused multiply-add on x86. So the loop is
// compiled once for each vector unit. Other architectures get the one loop that their compiler
// makes.
#pragma once

#include "detail/portability.hpp"

#define GPURAND_AVX2 gnu::target("avx2,fma")
#define GPURAND_AVX512 gnu::target("avx512f,avx512dq,avx512bw,avx512vl,fma")

namespace gpurand {
namespace detail {

// A CPU that has one of these has those before it too.
enum class vector_unit { baseline, avx2, avx512 };

inline vector_unit widest_vector_unit() {
#if GPURAND_ON_X86
  if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vl")) {
    return vector_unit::avx512;
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return vector_unit::avx2;
#endif
  return vector_unit::baseline;
}

#if GPURAND_ON_X86
// `flatten` inlines the loop, which is thereby compiled for this function's target.
template <class Loop>
[[GPURAND_AVX512, gnu::flatten]] void run_avx512(Loop loop) {
  loop();
}
template <class Loop>
[[GPURAND_AVX2, gnu::flatten]] void run_avx2(Loop loop) {
  loop();
}
#endif

// No loop is compiled for a unit wider than `Widest`.
template <vector_unit Widest = vector_unit::avx512, class Loop>
void run_with([[maybe_unused]] vector_unit unit, Loop loop) {
#if GPURAND_ON_X86
  if constexpr (Widest == vector_unit::avx512) {
    if (unit == vector_unit::avx512) return run_avx512(loop);
  }
  if (unit >= vector_unit::avx2) return run_avx2(loop);
#endif
  loop();
}

}  // namespace detail

// Calls loop(), which is a lambda or another function object.
template <class Loop>
void run_vectorised(Loop loop) {
  detail::run_with(detail::widest_vector_unit(), loop);
}

}  // namespace gpurand
