// Run-time dispatch: one binary holds a loop for each width of vector, and runs the widest that
// the CPU has. Other architectures than x86 get the one loop that their compiler makes.
#pragma once

namespace gpurand::detail {

#if defined(__x86_64__)

#define GPURAND_AVX2 gnu::target("avx2,fma")
#define GPURAND_AVX512 gnu::target("avx512f,avx512dq,avx512bw,avx512vl,fma")

inline bool has_avx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }
inline bool has_avx512() {
  return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512vl");
}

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

template <class Loop>
void run_vectorised(Loop loop) {
#if defined(__x86_64__)
  if (has_avx512()) return run_avx512(loop);
  if (has_avx2()) return run_avx2(loop);
#endif
  loop();
}

}  // namespace gpurand::detail
