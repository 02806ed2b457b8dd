// What the CPU and GPU back ends are asked to do. Lesson 07's dropout runs on them too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "gpurand/fill.hpp"

namespace gpurand::detail {

// A Map is a distribution, or like one but called with an input value too: map(block, lane, x).
template <class Map>
inline constexpr bool reads_input = !std::is_invocable_v<const Map&, block, unsigned>;

template <class Map>
struct job {
  using value_type = typename Map::value_type;
  position at;
  Map map;
  const value_type* in;  // null where the map reads no input; may equal out
  value_type* out;
  std::size_t n;
};

// One element, whose input is in[i] if there is any.
template <class Map, class T, class Index>
GPURAND_INLINE T element(const Map& map, block words, unsigned lane, [[maybe_unused]] const T* in,
                         [[maybe_unused]] Index i) {
  if constexpr (reads_input<Map>) {
    return map(words, lane, in[i]);
  } else {
    return map(words, lane);
  }
}

// Defined in cpu_fill.hpp and gpu_fill.cuh, and instantiated once for each Map.
template <class Map>
void run_on_cpu(const job<Map>& work);
template <class Map>
void run_on_gpu(const job<Map>& work, target on);

template <class T>
void require_aligned(const T* pointer) {
  if (pointer == nullptr) throw error(errc::null_pointer);
  if (reinterpret_cast<std::uintptr_t>(pointer) % alignof(T) != 0) {
    throw error(errc::misaligned_pointer);
  }
}

// Checks everything that can be checked, and only then writes.
template <class Map>
void run(const job<Map>& work, target on) {
  using T = typename Map::value_type;
  if (const errc problem = work.map.check(); problem != errc::ok) throw error(problem);
  if (on.where < target::kind::cpu || on.where > target::kind::gpu_replayable) {
    throw error(errc::bad_target);
  }
  if (work.n == 0) return;
  if (work.n - 1 > UINT64_MAX - work.at.index || work.n > PTRDIFF_MAX / sizeof(T)) {
    throw error(errc::index_overflow);
  }
  require_aligned(work.out);
  if constexpr (reads_input<Map>) {
    require_aligned(work.in);
    const auto in = reinterpret_cast<std::uintptr_t>(work.in);
    const auto out = reinterpret_cast<std::uintptr_t>(work.out);
    if (in != out && (in < out ? out - in : in - out) < work.n * sizeof(T)) {
      throw error(errc::overlapping_arrays);
    }
  }
  if (on.where == target::kind::cpu) {
    run_on_cpu(work);
  } else {
    run_on_gpu(work, on);
  }
}

}  // namespace gpurand::detail

// The distributions for which fill() is compiled.
#define GPURAND_FOR_EACH_DISTRIBUTION(DO) \
  DO(bits32)                              \
  DO(bits64)                              \
  DO(uniform<float>)                      \
  DO(uniform<double>) DO(normal<float>) DO(normal<double>) DO(fast_normal) DO(bernoulli) DO(below)
