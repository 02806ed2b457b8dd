// The C functions that take each parameter as a number or an array.
#include <functional>

#include "gpurand/distributions.hpp"
#include "targets.hpp"

using namespace course;
using namespace gpurand;

namespace {

constexpr gpurand_position at{7, 3, 5};
constexpr std::size_t size = 101;

// Beside each number, an array that holds it `size` times. With arrays, the number is a wrong one.
template <class Param>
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

// Out is the C type of the values, and Params are those of the function's parameters.
template <class Distribution, class Out, class... Params, class Function, class... Numbers>
void check(Memory memory, Function function, Numbers... numbers) {
  [&](const Given<Params>&... given) {
    check_values<Out>(memory, Distribution(given.value...), [&](bool is_array, Out* out) {
      return function(at, given.as(is_array)..., out, size, target_of(memory));
    });
  }(Given<Params>(memory, numbers)...);
}

template <class Param, class T = decltype(Param::value), class Function>
void check_integers(Memory memory, Function function) {
  const Given<Param> low(memory, 3), high(memory, 9);
  for (const int with_high : {0, 2}) {
    check_values<T>(memory, integers<T>(3, 9, with_high != 0), [&](bool is_array, T* out) {
      return function(at, low.as(is_array), high.as(is_array), with_high, out, size,
                      target_of(memory));
    });
  }
}

void check_fills(Memory m) {
  using F = gpurand_param_f32;
  using D = gpurand_param_f64;
  check<uniform<float>, float, F, F>(m, gpurand_uniform_each_f32, -1, 3);
  check<uniform<double>, double, D, D>(m, gpurand_uniform_each_f64, -1, 3);
  check<normal<float>, float, F, F>(m, gpurand_normal_each_f32, -1, 3);
  check<normal<double>, double, D, D>(m, gpurand_normal_each_f64, -1, 3);
  check<bernoulli, uint8_t, D>(m, gpurand_bernoulli_each_u8, 0.3);
  check<uniform<float16>, uint16_t, F, F>(m, gpurand_uniform_f16, -1, 3);
  check<uniform<bfloat16>, uint16_t, F, F>(m, gpurand_uniform_bf16, -1, 3);
  check<normal<float16>, uint16_t, F, F>(m, gpurand_normal_f16, -1, 3);
  check<normal<bfloat16>, uint16_t, F, F>(m, gpurand_normal_bf16, -1, 3);
  check_integers<gpurand_param_i32>(m, gpurand_integers_i32);
  check_integers<gpurand_param_u32>(m, gpurand_integers_u32);
  check_integers<gpurand_param_i64>(m, gpurand_integers_i64);
  check_integers<gpurand_param_u64>(m, gpurand_integers_u64);
  check<exponential<float>, float, F>(m, gpurand_exponential_f32, 3);
  check<exponential<double>, double, D>(m, gpurand_exponential_f64, 3);
  check<log_normal<float>, float, F, F>(m, gpurand_log_normal_f32, -1, 3);
  check<log_normal<double>, double, D, D>(m, gpurand_log_normal_f64, -1, 3);
  check<truncated_normal<float>, float, F, F, F, F>(m, gpurand_truncated_normal_f32, 1, 2, -3, 4);
  check<truncated_normal<double>, double, D, D, D, D>(m, gpurand_truncated_normal_f64, 1, 2, -3, 4);
  check<gpurand::gamma<float>, float, F, F>(m, gpurand_gamma_f32, 2.5, 3);
  check<gpurand::gamma<double>, double, D, D>(m, gpurand_gamma_f64, 2.5, 3);
  check<beta<float>, float, F, F>(m, gpurand_beta_f32, 2.5, 3);
  check<beta<double>, double, D, D>(m, gpurand_beta_f64, 2.5, 3);
  check<poisson<uint32_t>, uint32_t, D>(m, gpurand_poisson_u32, 12.5);
  check<poisson<int64_t>, int64_t, D>(m, gpurand_poisson_i64, 12.5);
  check<binomial<uint32_t>, uint32_t, gpurand_param_u32, D>(m, gpurand_binomial_u32, 100, 0.3);
  check<binomial<int64_t>, int64_t, gpurand_param_i64, D>(m, gpurand_binomial_i64, 100, 0.3);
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
