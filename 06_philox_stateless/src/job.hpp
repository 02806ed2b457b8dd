// What the CPU and GPU back ends are asked to do.
#pragma once

#include "dropout_map.hpp"
#include "gpurand/fill.hpp"
#include "gpurand/vectorised.hpp"

// A Map is a distribution or dropout, as listed here, or a per_element of a distribution. Each
// back end is compiled for all of them.
#define GPURAND_FOR_EACH_MAP(DO) \
  GPURAND_FOR_EACH_FILL(DO)      \
  DO(dropout_map<float>, , ) DO(dropout_map<float16>, , ) DO(dropout_map<bfloat16>, , )

namespace gpurand::detail {

// A map that reads input first draws, and then calls map.apply(drawn, x).
template <class Map>
inline constexpr bool reads_input = false;
template <class T>
inline constexpr bool reads_input<dropout_map<T>> = true;

template <class Map>
struct unwrapped {
  using type = Map;
};
template <class Distribution>
struct unwrapped<per_element<Distribution>> {
  using type = Distribution;
};
template <class Map>
using distribution_of = typename unwrapped<Map>::type;

template <class Map>
inline constexpr bool is_per_element = !is_same<Map, distribution_of<Map>>;

// The list also yields a per_element for distributions that have no parameters. It needs no code.
template <class Map>
inline constexpr bool is_ever_run = true;
template <class Distribution>
inline constexpr bool is_ever_run<per_element<Distribution>> = Distribution::parameters::count > 0;

template <class Map>
struct job {
  using value_type = typename Map::value_type;
  position at;
  Map map;
  const value_type* in;  // null where the map reads no input; may equal out
  value_type* out;
  std::size_t n;
  std::size_t first_parameter = 0;  // on the CPU, the element of a per_element that out[0] takes
};

// What the map draws for the job's element i, which has this slot of this block. For a
// per_element, i may also be that element's `places`.
template <class Map, class Index>
GPURAND_INLINE auto draw(const Map& map, block b, unsigned slot, [[maybe_unused]] Index i) {
  if constexpr (is_per_element<Map>) {
    using T = typename Map::value_type;
    const auto distribution = map[i];
    if constexpr (is_sampler<distribution_of<Map>>) {
      return distribution.check() == errc::ok ? from_block(distribution, b, slot) : bad_value<T>();
    } else {  // whole numbers of this kind have their own value for bad parameters
      constexpr bool is_whole = !is_float<T> || is_same<distribution_of<Map>, float_bernoulli>;
      const T value = distribution(b, slot);
      return is_whole || has_values(distribution) ? value : bad_value<T>();
    }
  } else {
    return from_block(map, b, slot);
  }
}

// The element for what was drawn. Its input is in[i], if there is any.
template <class Map, class Drawn, class T, class Index>
GPURAND_INLINE T element([[maybe_unused]] const Map& map, Drawn drawn, [[maybe_unused]] const T* in,
                         [[maybe_unused]] Index i) {
  if constexpr (reads_input<Map>) {
    return map.apply(drawn, in[i]);
  } else {
    return drawn;
  }
}

// The back ends, in cpu/ and gpu/. Their arguments have passed the checks of fill.cpp.
template <class Map>
void run_on_cpu(const job<Map>& work, vector_unit unit);
template <class Map>
void run_on_gpu(const job<Map>& work, target on);
void advance_on_gpu(generator* advanced, uint64_t streams, target on);

}  // namespace gpurand::detail
