// A distribution whose parameters differ from one element of a fill to the next:
//
//   fill(at, per_element<gamma<float>>(shapes, 2.0f), out, n, on);
//
// Each argument is one number for all elements, or a pointer to n values in the target's memory.
// out[i] is what the distribution gives at its position, when made with array[i].
#pragma once

#include <utility>

#include "detail/sampler.hpp"

namespace gpurand {
namespace detail {

// Which number of a broadcast array an element takes, and how many elements took it just before.
struct array_place {
  std::size_t number, repeat;
};

}  // namespace detail

// One number or an array.
template <class T>
struct parameter {
  T value{};
  const T* array = nullptr;
  const float* floats = nullptr;  // may stand in for an array of doubles
  bool is_array = false;
  std::size_t count = ~std::size_t{0}, repeats = 1;

  constexpr parameter(T number) : value(number) {}
  // A template, or else the number 0 would count as a null pointer too.
  template <class U, detail::enable_if<detail::is_same<const U, const T>> = 0>
  constexpr parameter(U* numbers) : array(numbers), is_array(true) {}
  template <class U, detail::enable_if<detail::is_twin<std::remove_const_t<U>, T>> = 0>
  parameter(U* numbers) : parameter(reinterpret_cast<const T*>(numbers)) {}
  template <class U, detail::enable_if<detail::is_same<const U, const float> &&
                                       detail::is_same<T, double>> = 0>
  constexpr parameter(U* numbers) : floats(numbers), is_array(true) {}

  // For an array of `numbers` values. Each serves `in_a_row` elements, and after the last they
  // start again. So broadcast(columns) gives a matrix one for each column, and broadcast(rows,
  // columns) one for each row.
  [[nodiscard]] constexpr parameter broadcast(std::size_t numbers, std::size_t in_a_row = 1) const {
    parameter spread = *this;
    spread.count = numbers;
    spread.repeats = in_a_row;
    return spread;
  }

  GPURAND_INLINE detail::array_place place_of(std::size_t i) const {
    if (!is_array) return {};
    const std::size_t turn = repeats == 1 ? i : i / repeats;
    return {turn < count ? turn : turn % count, i - turn * repeats};
  }

  // The next element's place, with no division.
  GPURAND_INLINE detail::array_place after(detail::array_place own) const {
    if (own.repeat + 1 != repeats) return {own.number, own.repeat + 1};
    return {own.number + 1 == count ? 0 : own.number + 1, 0};
  }

  GPURAND_INLINE T operator[](detail::array_place own) const {
    if (!is_array) return value;
    if constexpr (detail::is_same<T, double>) {
      if (floats != nullptr) return floats[own.number];
    }
    return array[own.number];
  }
  GPURAND_INLINE T operator[](std::size_t i) const { return (*this)[place_of(i)]; }

  // Calls visit(pointer) with whichever member holds the array, if there is one.
  template <class Visit>
  void with_array(Visit visit) {
    if (is_array) floats != nullptr ? visit(floats) : visit(array);
  }
};

namespace detail {

// The number tells apart two base classes that hold the same type.
template <std::size_t Number, class T>
struct numbered {
  parameter<T> held;

  if_known<T> if_number() const { return {!held.is_array, held.value}; }
};

template <class Distribution, class Types, class Numbers>
class parameter_list;

template <class Distribution, class... T, std::size_t... Number>
class parameter_list<Distribution, types<T...>, std::index_sequence<Number...>>
    : numbered<Number, T>... {
 public:
  constexpr explicit parameter_list(parameter<T>... given) : numbered<Number, T>{given}... {}

  // An element's place in each parameter. An array can't be empty, so there is one to spare.
  struct places {
    array_place in[sizeof...(T) + 1];
  };
  GPURAND_INLINE places places_of([[maybe_unused]] std::size_t i) const {
    return {{numbered<Number, T>::held.place_of(i)...}};
  }
  GPURAND_INLINE places after([[maybe_unused]] places own) const {
    return {{numbered<Number, T>::held.after(own.in[Number])...}};
  }

  // The distribution of an element.
  GPURAND_INLINE Distribution operator[]([[maybe_unused]] places own) const {
    return Distribution(numbered<Number, T>::held[own.in[Number]]...);
  }
  GPURAND_INLINE Distribution operator[](std::size_t i) const { return (*this)[places_of(i)]; }

  // Of the single numbers alone, since the arrays may lie on a GPU.
  [[nodiscard]] errc check() const {
    if (!has_array()) return (*this)[0].check();
    if constexpr (sizeof...(T) > 1) {
      return Distribution::check_known(numbered<Number, T>::if_number()...);
    } else {
      return errc::ok;
    }
  }

  bool has_array() const { return (numbered<Number, T>::held.is_array || ...); }

  template <class Visit>
  void for_each_parameter([[maybe_unused]] Visit visit) {
    (visit(numbered<Number, T>::held), ...);
  }
};

template <class Distribution, class Types = typename Distribution::parameters>
using parameters_of = parameter_list<Distribution, Types, std::make_index_sequence<Types::count>>;

}  // namespace detail

template <class Distribution>
class per_element : public detail::parameters_of<Distribution> {
  using base = detail::parameters_of<Distribution>;

 public:
  using value_type = typename Distribution::value_type;
  static constexpr unsigned per_block = Distribution::per_block;
  static constexpr const char* limits = Distribution::limits;
  using base::base;
};

}  // namespace gpurand
