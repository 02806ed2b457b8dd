// What the bulk calls check before they write anything. Each function throws gpurand::error.
#pragma once

#include <algorithm>

#include "gpurand/error.hpp"
#include "gpurand/philox.hpp"
#include "gpurand/target.hpp"
#include "job.hpp"

namespace gpurand::detail {

template <class Map>
void require_valid(const Map& map) {
  const errc problem = map.check();
  if constexpr (Map::limits != nullptr) {
    if (problem == errc::bad_parameter) throw error(problem, Map::limits);
  }
  if (problem != errc::ok) throw error(problem);
}

template <class T>
void require_aligned(const T* pointer) {
  if (pointer == nullptr) throw error(errc::null_pointer);
  if (reinterpret_cast<std::uintptr_t>(pointer) % alignof(T) != 0) {
    throw error(errc::misaligned_pointer);
  }
}

inline void require_known(target on) {
  if (on.where < target::kind::cpu || on.where > target::kind::gpu_replayable) {
    throw error(errc::bad_target);
  }
}

// For n above 0.
template <class T>
void require_output(position at, const T* out, std::size_t n, target on) {
  if (n - 1 > UINT64_MAX - at.index || n > PTRDIFF_MAX / sizeof(T)) {
    throw error(errc::index_overflow);
  }
  require_aligned(out);
  if (on.where == target::kind::gpu_replayable) require_aligned(on.device_copy);
}

// An array of `count` elements, which is read while the n elements of `out` are written.
template <class In, class T>
void require_apart(const In* in, std::size_t count, const T* out, std::size_t n) {
  require_aligned(in);
  const auto from = reinterpret_cast<std::uintptr_t>(in),
             to = reinterpret_cast<std::uintptr_t>(out);
  if (from < to ? (to - from) / sizeof(In) < count : (from - to) / sizeof(T) < n) {
    throw error(errc::overlapping_arrays);
  }
}

// An array of which each element is read only for the same element of `out`. So it may be `out`.
template <class In, class T>
void require_same_or_apart(const In* in, const T* out, std::size_t n) {
  if (sizeof(In) != sizeof(T) || static_cast<const void*>(in) != out) require_apart(in, n, out, n);
}

template <class In, class T>
void require_readable(parameter<In> given, const T* out, std::size_t n) {
  given.with_array([&](const auto* array) {
    if (given.count == 0 || given.repeats == 0) {
      throw error(errc::bad_parameter, "a broadcast needs counts above 0");
    }
    const std::size_t read = std::min(given.count, (n - 1) / given.repeats + 1);
    read == n ? require_same_or_apart(array, out, n) : require_apart(array, read, out, n);
  });
}

// All that a job reads: its input, its arrays of parameters, or its table.
template <class Map>
void require_inputs(job<Map> work) {
  if constexpr (reads_input<Map>) {
    require_same_or_apart(work.in, work.out, work.n);
  } else if constexpr (is_per_element<Map>) {
    work.map.for_each_parameter([&](auto& given) { require_readable(given, work.out, work.n); });
  } else {
    work.map.for_each_pointer([&](const auto* table, std::size_t count) {
      require_apart(table, count, work.out, work.n);
    });
  }
}

}  // namespace gpurand::detail
