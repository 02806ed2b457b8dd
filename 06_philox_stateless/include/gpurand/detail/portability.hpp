// The only header that asks which compiler this is, and which processor the code is for. The others
// use its macros. It also has the integer operations for which a GPU has instructions of its own.
// NVRTC, the compiler that CuPy runs, has no standard headers. So a header for kernels includes
// this one in their place, and names nothing from std.
#pragma once

// A compiler goes on after an #error, and buries it under hundreds more. A missing file stops it.
#if __cplusplus < 201703L
#include "gpurand needs C++17: compile with -std=c++17 or later"
#endif

// Whether this file may hold kernels. If so, float4 and its kin are declared from here on.
#if defined(__CUDACC__) || defined(__CUDACC_RTC__) || defined(__HIP__)
#define GPURAND_GPU_COMPILER 1
#else
#define GPURAND_GPU_COMPILER 0
#endif

#if defined(__CUDACC_RTC__)
#define GPURAND_STANDARD_HEADERS 0
#else
#define GPURAND_STANDARD_HEADERS 1
#endif

// CUDA and HIP compile a file once for the host, and once for each card. gcc's OpenMP offload reads
// it only once, so there a card gets the host's side of every #if.
#if defined(__CUDA_ARCH__) || defined(__NVPTX__) || defined(__AMDGCN__)
#define GPURAND_ON_GPU 1
#else
#define GPURAND_ON_GPU 0
#endif

// Where CUDA's own functions and PTX may be used, this names the card: 900 for sm_90. Elsewhere it
// is 0, and any other card runs the plain C++ that a CPU does.
#if defined(__CUDA_ARCH__) && GPURAND_GPU_COMPILER
#define GPURAND_PTX __CUDA_ARCH__
#else
#define GPURAND_PTX 0
#endif

// A card's pass sees the host's macros too.
#if defined(__x86_64__) && !GPURAND_ON_GPU
#define GPURAND_ON_X86 1
#else
#define GPURAND_ON_X86 0
#endif

#if defined(__CUDACC_RTC__)
#define GPURAND_INLINE __device__ __forceinline__
#elif GPURAND_GPU_COMPILER
#define GPURAND_INLINE __host__ __device__ inline __attribute__((always_inline))
#else
#define GPURAND_INLINE inline __attribute__((always_inline))
#endif

// Before a loop that indexes an array, which a GPU can otherwise not keep in registers.
#if GPURAND_ON_GPU
#define GPURAND_UNROLL_ON_GPU _Pragma("unroll")
#else
#define GPURAND_UNROLL_ON_GPU
#endif

// Statements that say how often a place is reached. nvcc ignores __builtin_expect, but from CUDA 13
// on these move a rare branch out of the way, so that the usual path makes no jump.
#if defined(__CUDA_ARCH__) && defined(__NVCC__) && __CUDACC_VER_MAJOR__ >= 13
#define GPURAND_OFTEN_HERE asm volatile(".pragma \"frequency 256\";")
#define GPURAND_SELDOM_HERE asm volatile(".pragma \"frequency 1\";")
#else
#define GPURAND_OFTEN_HERE
#define GPURAND_SELDOM_HERE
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

#if !GPURAND_STANDARD_HEADERS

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
#include <type_traits>
#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif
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

// Whether the compiler was given -ffast-math, which opaque.hpp then keeps in check.
#if !GPURAND_PTX && (__FINITE_MATH_ONLY__ || (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0))
#define GPURAND_FAST_MATH 1
#else
#define GPURAND_FAST_MATH 0
#endif

// clang has no macro for some parts of that flag, but a pragma turns them off. An older clang
// obeys it for a call only inside a conversion, and outside a template. So GPURAND_PRECISE_CALL
// adds two conversions that cancel.
#if defined(__clang__) && !GPURAND_ON_GPU && (GPURAND_ON_X86 || __clang_major__ >= 16)
#define GPURAND_BEGIN_PRECISE _Pragma("float_control(precise, on, push)")
#define GPURAND_END_PRECISE _Pragma("float_control(pop)")
#define GPURAND_PRECISE_CALL(call) static_cast<decltype(call)>(static_cast<long double>(call))
#else
#define GPURAND_BEGIN_PRECISE
#define GPURAND_END_PRECISE
#define GPURAND_PRECISE_CALL(call) call
#endif

// Where assembly finds an integer, and a floating-point number.
#if defined(__AMDGCN__)
#define GPURAND_WORD_REGISTER "+v"
#else
#define GPURAND_WORD_REGISTER "+r"
#endif
#if defined(__AMDGCN__)
#define GPURAND_FLOAT_REGISTER "+v"
#elif GPURAND_ON_X86
#define GPURAND_FLOAT_REGISTER "+x"
#elif defined(__aarch64__)
#define GPURAND_FLOAT_REGISTER "+w"
#else
#define GPURAND_FLOAT_REGISTER "+m"
#endif

// The built-in roots, because <cmath>'s are compiled with the caller's flags. But an older clang
// turns them into AMD's approximate instructions, so HIP takes the roots of AMD's maths library.
// And by default HIP fuses a product with any later sum, unless a pragma opens the product's block.
#if defined(__HIP__) && GPURAND_ON_GPU
#define GPURAND_SQRT(x) ::sqrt(x)
#define GPURAND_SQRTF(x) ::sqrtf(x)
#define GPURAND_NO_FUSING _Pragma("clang fp contract(off)")
#else
#define GPURAND_SQRT(x) GPURAND_PRECISE_CALL(__builtin_sqrt(x))
#define GPURAND_SQRTF(x) GPURAND_PRECISE_CALL(__builtin_sqrtf(x))
#define GPURAND_NO_FUSING
#endif

// Whether fma.hpp asks an x86 CPU for the fused multiply-add that the flags don't promise. That
// needs an optimiser. Under gcc's OpenMP, the assembly might go on to a card. A user may choose.
#if !defined(GPURAND_FMA_AT_RUN_TIME)
#if defined(__FMA__) || defined(__NO_INLINE__) || \
    (!defined(__clang__) && (defined(_OPENMP) || defined(_OPENACC)))
#define GPURAND_FMA_AT_RUN_TIME 0
#else
#define GPURAND_FMA_AT_RUN_TIME 1
#endif
#endif

namespace gpurand::detail {

// What the headers need from <type_traits>.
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

GPURAND_INLINE constexpr uint32_t low(uint64_t v) { return static_cast<uint32_t>(v); }
GPURAND_INLINE constexpr uint32_t high(uint64_t v) { return low(v >> 32); }

struct product {
  uint32_t low, high;
};

GPURAND_INLINE constexpr product plain_product(uint32_t a, uint32_t b) {
  const uint64_t wide = uint64_t{a} * b;
  return {low(wide), high(wide)};
}

// The high half of a product.
GPURAND_INLINE uint32_t times_high(uint32_t a, uint32_t b) { return high(uint64_t{a} * b); }

// The same integer operations twice: by an NVIDIA card's own instructions, and in plain C++.
#if GPURAND_PTX

// Given a plain 64-bit product, nvcc widens Philox's whole round to 64 bits, and wastes an addition
// on each high half.
GPURAND_INLINE product product_on_gpu(uint32_t a, uint32_t b) {
  product p;
  asm("{ .reg .b64 wide; mul.wide.u32 wide, %2, %3; mov.b64 {%0, %1}, wide; }"
      : "=r"(p.low), "=r"(p.high)
      : "r"(a), "r"(b));
  return p;
}
GPURAND_INLINE constexpr product product_of(uint32_t a, uint32_t b) {
  return __builtin_is_constant_evaluated() ? plain_product(a, b) : product_on_gpu(a, b);
}
GPURAND_INLINE uint64_t times_high(uint64_t a, uint64_t b) { return __umul64hi(a, b); }
GPURAND_INLINE uint32_t reversed(uint32_t x) { return __brev(x); }
GPURAND_INLINE unsigned trailing_zeros(uint32_t x) { return __ffs(static_cast<int>(x)) - 1; }
GPURAND_INLINE uint32_t times_nine_plus(uint32_t x, uint32_t y) {
  uint32_t sum;
  asm("mad.lo.u32 %0, %1, 9, %2;" : "=r"(sum) : "r"(x), "r"(y));
  return sum;
}
GPURAND_INLINE void increment(uint32_t& x) { asm("add.u32 %0, %0, 1;" : "+r"(x)); }

#else

GPURAND_INLINE constexpr product product_of(uint32_t a, uint32_t b) { return plain_product(a, b); }
GPURAND_INLINE uint64_t times_high(uint64_t a, uint64_t b) {
  return static_cast<uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
}
GPURAND_INLINE uint32_t reversed(uint32_t x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  return __builtin_bswap32((x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f));
}
GPURAND_INLINE unsigned trailing_zeros(uint32_t x) { return __builtin_ctz(x); }  // x is not 0
GPURAND_INLINE uint32_t times_nine_plus(uint32_t x, uint32_t y) { return 9 * x + y; }
GPURAND_INLINE void increment(uint32_t& x) { ++x; }

#endif

}  // namespace gpurand::detail
