// What every sampler promises, whatever its parameters and its engine. Its own tests include this.
#pragma once

#include "../awkward.hpp"
#include "gpurand/engine.hpp"
#include "own_tests.hpp"

// The words of `engine`, but for the first few, which may be all zeros or all ones. It throws where
// a sampler asks for more than any should need.
struct WatchedEngine : gpurand::detail::draws<WatchedEngine> {
  WatchedEngine(std::uint32_t item)
      : words(1, 2, item), forced(item % 8), force(item & 8 ? ~0u : 0) {}

  std::uint32_t operator()() {
    if (++taken > 200) throw std::runtime_error("a sampler does not end");
    return taken <= forced ? force : words();
  }

  gpurand::engine words;
  std::uint32_t forced, force, taken = 0;
};

// At any parameters the sampler ends. With valid ones is_in_range(value, parameters...) holds, and
// with others the value is the mark of bad ones.
template <class Sampler, class IsInRange>
void check_at_awkward_parameters(IsInRange is_in_range) {
  using T = typename Sampler::value_type;
  std::size_t accepted = 0;
  for (std::uint32_t item = 0; item < sample_size; ++item) {
    const auto is_right = [&](auto... parameters) {
      const Sampler sampler(parameters...);
      const T value = WatchedEngine(item).draw(sampler);
      if (sampler.check() != gpurand::errc::ok) {
        return course::detail::same_bits(value, gpurand::detail::bad_value<T>());
      }
      ++accepted;
      return is_in_range(value, parameters...);
    };
    if (!std::apply(is_right, awkward_tuple(item, typename Sampler::parameters{}))) {
      FAIL("item ", item, " gives a wrong value");
    }
  }
  CHECK(accepted > sample_size / 10);
  CHECK(accepted < sample_size - sample_size / 10);
}
