// Rows for anything that fills an array with values of a known law. Describe the method once, and
// it is checked and timed at every size.
#pragma once

#include <type_traits>

#include "array.hpp"
#include "row.hpp"

namespace bench {

inline std::vector<std::size_t> size_sweep() {
  return {10, 100, 1000, small, cached, 1'000'000, medium, large};
}

// A generator that is set up. Each call of fill gives fresh numbers.
template <class T>
struct Filler {
  std::function<void(T* out, std::size_t n)> fill;
  std::function<std::size_t()> state_bytes = [] { return std::size_t{0}; };
};

template <class T>
struct Fill {
  std::string method;
  std::function<Filler<T>(std::size_t n)> make;  // timed as the set-up
  // The first `count` values of the first call, where a CPU can compute them.
  std::function<std::vector<T>(std::size_t count)> reference = nullptr;
  course::Interval range = course::zero_to_below_one;  // of uniform values
  Clock clock = Clock::gpu;                            // with Clock::cpu, `out` is host memory
  std::vector<std::size_t> sizes = size_sweep();
  bool large_in_quick_run = true;
  bool statistically_sound = true;
  unsigned strays = 0;          // how many values may lie outside the range
  bool also_sustained = false;  // at 2^28, for floats
};

template <class Step, class = void>
inline constexpr bool has_states = false;
template <class Step>
inline constexpr bool has_states<Step, std::void_t<decltype(&Step::state_bytes)>> = true;

// From an object with fill(out, n), and with state_bytes() if it has states.
template <class T = float, class Step>
Filler<T> filler(Step step) {
  const auto kept = std::make_shared<Step>(std::move(step));
  Filler<T> made{[kept](T* out, std::size_t n) { kept->fill(out, n); }};
  if constexpr (has_states<Step>) made.state_bytes = [kept] { return kept->state_bytes(); };
  return made;
}

// The first `count` values of such an object on the CPU.
template <class Step>
std::vector<float> first_values(Step step, std::size_t count) {
  return course::next_values(Memory::cpu, step, count);
}

// T is float or double, and chooses between the workloads that end in _f32 and in _f64.
template <class T>
void add_uniform(Fill<T> fill);
template <class T>
void add_normal(Fill<T> fill);

// The workloads log_normal_f32, whose logarithms are standard normals, and poisson_u32.
void add_log_normal(Fill<float> fill);
void add_poisson(Fill<std::uint32_t> fill);
void add_curand_poisson(Fill<std::uint32_t> fill);  // allows for its few wild counts

// The workloads first_call and to_host.
void add_call_costs(const Fill<float>& fill);

}  // namespace bench
