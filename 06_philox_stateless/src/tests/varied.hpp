// Parameters that differ from element to element, for any listed distribution. They begin with the
// list's own, and include the smallest, the largest and invalid ones.
#pragma once

#include <limits>
#include <memory>
#include <tuple>
#include <vector>

#include "gpu/guarded_buffer.hpp"
#include "gpurand/fill.hpp"

template <class T>
T varied_value(T usual, std::size_t element, unsigned parameter) {
  using limits = std::numeric_limits<T>;
  const gpurand::block random = gpurand::block_at(1, parameter, element);
  if constexpr (std::is_floating_point_v<T>) {
    const T extremes[] = {0, -1, limits::denorm_min(), limits::max(), INFINITY, -INFINITY, NAN};
    if (random.x % 8 == 0) return extremes[random.y % std::size(extremes)];
    const T nearby = usual + static_cast<T>(random.y % 8) / 16;
    return random.x % 8 > 2 ? nearby : std::ldexp(nearby, static_cast<int>(random.z % 41) - 20);
  } else {
    if (random.x % 8 == 0) return random.y % 2 == 0 ? limits::lowest() : limits::max();
    return static_cast<T>(usual +
                          (random.x % 8 > 2 ? random.y % 2 : random.y >> (2 + random.z % 30)));
  }
}

template <class Distribution, class = typename Distribution::parameters>
class Varied;

// Bit k of `arrays` says whether parameter k is an array. Copies share the memory.
template <class Distribution, class... T>
class Varied<Distribution, gpurand::detail::types<T...>> {
 public:
  using Usual = std::tuple<T...>;

  Varied(const Usual& usual, unsigned arrays, course::Memory memory, std::size_t n)
      : each_(std::make_from_tuple<gpurand::per_element<Distribution>>(usual)) {
    unsigned number = 0;
    each_.for_each_parameter([&](auto& given) {
      using Value = decltype(given.value);
      if ((arrays >> number++ & 1) == 0) return;
      std::vector<unsigned char> bytes(n * sizeof(Value));  // since vector<bool> is no array
      for (std::size_t i = 0; i < n; ++i) {
        const Value value = varied_value(given.value, i, number);
        std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
      }
      given = reinterpret_cast<const Value*>(buffers_.emplace_back(memory, bytes).data());
    });
  }

  // The parameters from element `first` on.
  gpurand::per_element<Distribution> from(std::size_t first) const {
    auto rest = each_;
    rest.for_each_parameter([&](auto& given) { given.array += given.is_array ? first : 0; });
    return rest;
  }

 private:
  gpurand::per_element<Distribution> each_;
  std::vector<course::GuardedBuffer<unsigned char>> buffers_;
};

// What a fill with arrays must write for an element that has this distribution.
template <class Distribution, class T = typename Distribution::value_type>
GPURAND_INLINE T value_or_nan(gpurand::position at, const Distribution& distribution) {
  const bool is_nan = gpurand::detail::is_float<T> && !gpurand::detail::has_values(distribution);
  return is_nan ? gpurand::detail::bad_value<T>() : gpurand::value_at(at, distribution);
}

// Moves a distribution's tables, if it has any, to this memory. The result owns them.
template <class Distribution>
auto move_tables(Distribution& distribution, course::Memory memory) {
  std::vector<course::GuardedBytes> tables;
  distribution.for_each_pointer([&](auto*& table, std::size_t count) {
    if (table == nullptr) return;
    const course::GuardedBuffer copy(memory, std::vector(table, table + count));
    tables.push_back(copy);
    table = copy.data();
  });
  return tables;
}
