// Bulk fills, on the CPU or a GPU. Link gpurand::fill. This header needs no CUDA header.
#pragma once

#include "distributions.hpp"
#include "error.hpp"
#include "generator.hpp"
#include "per_element.hpp"
#include "target.hpp"

namespace gpurand {
namespace detail {

template <class Distribution>
void compiled_fill(position at, const Distribution& distribution,
                   typename Distribution::value_type* out, std::size_t n, target on);
template <class Distribution>
void compiled_fill(position at, const per_element<Distribution>& distributions,
                   typename Distribution::value_type* out, std::size_t n, target on);

template <class Distribution>
inline constexpr bool is_listed = false;

#define GPURAND_LISTED(D, ...) \
  template <>                  \
  inline constexpr bool is_listed<D> = true;
GPURAND_FOR_EACH_FILL(GPURAND_LISTED)
#undef GPURAND_LISTED

template <class Distribution>
inline constexpr bool is_listed<per_element<Distribution>> =
    is_listed<Distribution> && Distribution::parameters::count > 0;

// What fill() is compiled for, such as integers<int64_t> in place of integers<long long>.
template <class Distribution>
struct compiled {
  using type = Distribution;
};
template <template <class> class Family, class T>
struct compiled<Family<T>> {
  using type = Family<exact_width<typename compiled<T>::type>>;
};

// A compiler may assume that no long is a long long, and so move a caller's loads and stores
// across a fill of the other type. It moves none across this.
inline void memory_barrier() { asm volatile("" ::: "memory"); }

}  // namespace detail

// out[i] = value_at({at.seed, at.stream, at.index + i}, distribution), for every i below n.
// The distribution may also be a per_element<D>, whose arrays give D's parameters for each i.
template <class Distribution>
void fill(position at, const Distribution& distribution, typename Distribution::value_type* out,
          std::size_t n, target on) {
  using compiled = typename detail::compiled<Distribution>::type;
  static_assert(
      detail::is_listed<compiled>,
      "gpurand::fill is compiled only for the library's own distributions, and per_element "
      "only for those that list their parameters; for another, "
      "call gpurand::value_at in a loop or a kernel of your own");
  detail::memory_barrier();
  detail::compiled_fill(at, reinterpret_cast<const compiled&>(distribution),
                        reinterpret_cast<typename compiled::value_type*>(out), n, on);
  detail::memory_barrier();
}

// The same into long long where the values are long, or the other way round.
template <class Distribution, class T,
          detail::enable_if<detail::is_twin<T, typename Distribution::value_type>> = 0>
void fill(position at, const Distribution& distribution, T* out, std::size_t n, target on) {
  fill(at, distribution, reinterpret_cast<typename Distribution::value_type*>(out), n, on);
}

}  // namespace gpurand
