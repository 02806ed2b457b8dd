// What differs between g++, nvcc and NVRTC, the compiler that CuPy runs. NVRTC has no standard
// headers, so a header for kernels includes this one in their place and names nothing from std.
#pragma once

// A compiler goes on after an #error, and buries it under hundreds more. A missing file stops it.
#if __cplusplus < 201703L
#include "gpurand needs C++17: compile with -std=c++17 or later"
#endif

#if defined(__CUDACC_RTC__)
#define GPURAND_INLINE __device__ __forceinline__
#elif defined(__CUDACC__)
#define GPURAND_INLINE __host__ __device__ inline __attribute__((always_inline))
#else
#define GPURAND_INLINE inline __attribute__((always_inline))
#endif

// Before a loop that indexes an array, which a GPU can otherwise not keep in registers.
#if defined(__CUDA_ARCH__)
#define GPURAND_UNROLL_ON_GPU _Pragma("unroll")
#else
#define GPURAND_UNROLL_ON_GPU
#endif

// A tool that watches kernels may define this, to hear of each word that an engine gives. The four
// numbers name the state that gave it.
#if !defined(GPURAND_WATCH_WORD)
#define GPURAND_WATCH_WORD(engine, a, b, c, d)
#endif

// For a template that only the host calls. NVRTC refuses a host function even if it is unused.
#if defined(__CUDACC_RTC__)
#define GPURAND_FOR_HOST __device__
#else
#define GPURAND_FOR_HOST
#endif

#if defined(__CUDACC_RTC__)

namespace gpurand {
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
using int32_t = int;
using int64_t = long long;
}  // namespace gpurand

#else

// A program's own min and max macros would break the standard headers.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <type_traits>
#pragma pop_macro("max")
#pragma pop_macro("min")

namespace gpurand {
using std::int32_t, std::int64_t, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t;
}  // namespace gpurand

#endif

// A file built with nvcc's --default-stream per-thread means another CUDA stream by a null one.
// Functions that depend on that mode get a namespace for each, so the linker keeps both.
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#define GPURAND_PER_THREAD true
#define GPURAND_CALLERS_MODE per_thread_mode
#else
#define GPURAND_PER_THREAD false
#define GPURAND_CALLERS_MODE legacy_mode
#endif

// What the headers need from <type_traits>.
namespace gpurand::detail {

template <class A, class B>
inline constexpr bool is_same = false;
template <class A>
inline constexpr bool is_same<A, A> = true;

template <bool Condition, class IfTrue, class IfFalse>
struct choice {
  using type = IfFalse;
};
template <class IfTrue, class IfFalse>
struct choice<true, IfTrue, IfFalse> {
  using type = IfTrue;
  using enabled = IfTrue;
};

template <bool Condition, class IfTrue, class IfFalse>
using conditional = typename choice<Condition, IfTrue, IfFalse>::type;
template <bool Condition, class T = int>
using enable_if = typename choice<Condition, T, void>::enabled;

// long and long long are two types of 64 bits, and int64_t names only one. This turns both into it.
template <class T>
using exact_width = conditional<
    is_same<T, long> || is_same<T, long long>, int64_t,
    conditional<is_same<T, unsigned long> || is_same<T, unsigned long long>, uint64_t, T>>;
template <class A, class B>
inline constexpr bool is_twin = !is_same<A, B> && is_same<exact_width<A>, exact_width<B>>;

}  // namespace gpurand::detail
