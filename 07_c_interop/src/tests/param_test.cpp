// The C functions that take each parameter as a number or an array.
#include <functional>
#include <tuple>

#include "gpurand/distributions.hpp"
#include "targets.hpp"

using namespace course;
using namespace gpurand;

namespace {

constexpr gpurand_position at{7, 3, 5};
constexpr std::size_t size = 101;

// Beside each number, an array that holds it `size` times. With arrays, the number is a wrong one.
template <class Param, bool = std::is_class_v<Param>>
struct Given {
  using T = decltype(Param::value);
  T value;
  GuardedBuffer<T> array;

  Given(Memory memory, double number)
      : value(static_cast<T>(number)), array(memory, std::vector<T>(size, value)) {}
  Param as(bool is_array) const {
    return is_array ? Param{0, array.data()} : Param{value, nullptr};
  }
};

// An argument that can only be a number.
template <class T>
struct Given<T, false> {
  T value;

  Given(Memory /*memory*/, double number) : value(static_cast<T>(number)) {}
  T as(bool /*is_array*/) const { return value; }
};

template <class Out, class Distribution>
void check_values(Memory memory, const Distribution& distribution,
                  const std::function<gpurand_status(bool is_array, Out* out)>& call) {
  std::vector<Out> expected(size);
  for (std::size_t i = 0; i < size; ++i) {
    expected[i] = static_cast<Out>(value_at({at.seed, at.stream, at.index + i}, distribution));
  }
  for (const bool is_array : {false, true}) {
    const auto fill = [&](Out* out, std::size_t) { REQUIRE_OK(call(is_array, out)); };
    CHECK_PASSES(equal_values(output<Out>(memory, size, fill), expected));
  }
}

// The function's arguments after the position are those of number I, and then the output.
template <class Distribution, class... Arguments, std::size_t... I>
void check_with(Memory memory, gpurand_status (*function)(gpurand_position, Arguments...),
                const std::vector<double>& numbers, std::index_sequence<I...> /*parameters*/) {
  using Types = std::tuple<Arguments...>;
  using Out = std::remove_pointer_t<std::tuple_element_t<sizeof...(I), Types>>;
  [&](const auto&... given) {
    check_values<Out>(memory, Distribution(given.value...), [&](bool is_array, Out* out) {
      return function(at, given.as(is_array)..., out, size, target_of(memory));
    });
  }(Given<std::tuple_element_t<I, Types>>(memory, numbers.at(I))...);
}

// interface_test.cpp has the distributions that take no arrays.
template <class Distribution, class Function>
void check([[maybe_unused]] Memory memory, [[maybe_unused]] Function function,
           [[maybe_unused]] const std::vector<double>& numbers) {
  if constexpr (constexpr unsigned count = Distribution::parameters::count; count > 0) {
    check_with<Distribution>(memory, function, numbers, std::make_index_sequence<count>());
  }
}

void check_fills(Memory memory) {
#define BRACED(...) {__VA_ARGS__}
#define CHECK_LISTED(D, name, parameters) check<D>(memory, gpurand_##name, BRACED parameters);
  GPURAND_FOR_EACH_DISTRIBUTION(CHECK_LISTED)
  check<uniform<float>>(memory, gpurand_uniform_each_f32, {-1, 3});
  check<uniform<double>>(memory, gpurand_uniform_each_f64, {-1, 3});
  check<normal<float>>(memory, gpurand_normal_each_f32, {-1, 3});
  check<normal<double>>(memory, gpurand_normal_each_f64, {-1, 3});
  check<bernoulli>(memory, gpurand_bernoulli_each_u8, {0.3});
  check<integers<int32_t>>(memory, gpurand_integers_i32, {3, 9, 2});  // any int but 0 is true
}

void check_refusals(Memory memory) {
  const gpurand_target on = target_of(memory);
  const GuardedBuffer<float> ones(memory, std::vector<float>(8, 1)), buffer(memory, 8);
  const gpurand_param_f32 array{0, ones.data()}, negative{-1, nullptr}, nan{NAN, nullptr};
  float* out = buffer.data();
  auto* counts = reinterpret_cast<uint32_t*>(out);
  CHECK(gpurand_exponential_f32(at, negative, out, 8, on) == GPURAND_BAD_SCALE);
  CHECK(gpurand_log_normal_f32(at, array, negative, out, 8, on) == GPURAND_BAD_NORMAL);
  CHECK(gpurand_truncated_normal_f32(at, array, array, array, nan, out, 8, on) ==
        GPURAND_BAD_TRUNCATED_NORMAL);
  CHECK(gpurand_gamma_f32(at, array, negative, out, 8, on) == GPURAND_BAD_GAMMA);
  CHECK(gpurand_beta_f32(at, negative, array, out, 8, on) == GPURAND_BAD_BETA);
  CHECK(gpurand_poisson_u32(at, {-1, nullptr}, counts, 8, on) == GPURAND_BAD_POISSON);
  CHECK(gpurand_binomial_u32(at, {0, counts}, {2, nullptr}, counts, 8, on) == GPURAND_BAD_BINOMIAL);
  CHECK(gpurand_integers_u32(at, {0, counts}, {0, nullptr}, 0, counts, 8, on) ==
        GPURAND_BAD_INTERVAL);
  CHECK(gpurand_exponential_f32(at, {0, out + 1}, out, 4, on) == GPURAND_OVERLAPPING_ARRAYS);
  for (const float value : buffer.values()) CHECK(course::detail::is_poison(value));
}

}  // namespace

TEST_ON_BOTH("a C fill gives its distribution's values from numbers and from arrays", check_fills)
TEST_ON_BOTH("a C fill refuses a bad number, also beside an array", check_refusals)
