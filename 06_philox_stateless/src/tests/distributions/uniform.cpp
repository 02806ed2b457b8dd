#include <cfloat>
#include <limits>

#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<uniform<float>> facts() {
  using U = uniform<float>;
  return {{{"uniform float", U(-0.3f, 1.7e3f), 0xa8003d69bfa04803},
           {"subnormal uniform float", U(-1e-44f, 3e-44f), 0x3d20a58a4ffffa34}},
          errc::bad_interval,
          {U(1, 1), U(2, 1), U(-0.f, 0), U(0, -0.f), U(NAN, 1), U(0, NAN), U(0, INFINITY),
           U(-3e38f, 3e38f)}};
}

template <>
Facts<uniform<double>> facts() {
  using U = uniform<double>;
  return {{{"uniform double", U(-0.3, 1.7e3), 0xdf45220ce1152cbb}},
          errc::bad_interval,
          {U(2, 2), U(2, 1), U(-1e308, 1e308)}};
}

TEST_CASE("the first uniforms are those in the documentation") {
  // [first]
  check_first(uniform<float>(), {0.903137445f, 0.550503075f, 0.246201932f, 0.0392301679f});
  check_first(uniform<double>(), {0.55050312446037708, 0.039230219378648679});
  // [/first]
}

TEST_CASE("uniforms are the top 24 or 53 bits of their word") {
  const position at{1, 2, 3};
  const auto words = values_at(at, bits32(), 8);
  CHECK(value_at(at, uniform<float>()) == std::ldexp(words[0] >> 8, -24));
  const std::uint64_t wide = value_at({1, 2, 2}, bits64());  // words 4 and 5, the low one first
  CHECK(wide == (std::uint64_t{words[2]} << 32 | words[1]));
  CHECK(value_at({1, 2, 2}, uniform<double>()) == std::ldexp(wide >> 11, -53));
}

TEST_CASE_TEMPLATE("a uniform reaches low and never high: ", T, float, double) {
  using limits = std::numeric_limits<T>;
  const T tiny = limits::denorm_min();
  const std::pair<T, T> intervals[] = {{0, 1},
                                       {1, 2},
                                       {-1, 0},
                                       {-1, -T{0}},
                                       {-3, -2},
                                       {0, tiny},
                                       {1, 1 + limits::epsilon()},
                                       {0, limits::max()}};
  for (const auto& [low, high] : intervals) {
    const uniform<T> distribution(low, high);
    REQUIRE(distribution.check() == errc::ok);
    CHECK(distribution(zeros, 0) == low);
    CHECK(distribution(ones, 0) < high);
  }
  CHECK(uniform<T>()(ones, 0) == std::nextafter(T{1}, T{0}));
  CHECK(uniform<T>(1, 2)(ones, 0) == std::nextafter(T{2}, T{0}));
}

TEST_CASE_TEMPLATE("an empty or reversed interval gives a value between its ends: ", T, float,
                   double) {
  for (const block b : {zeros, ones, block_at(1, 2, 3)}) {
    for (const T end : {T{2}, T{0}, T{-2}}) CHECK(uniform<T>(end, end)(b, 0) == end);
    CHECK(uniform<T>(3, 2)(b, 0) >= 2);
    CHECK(uniform<T>(3, 2)(b, 0) <= 3);
  }
}

TEST_CASE("the word for which curand_uniform gives 1 stays below 1") {
  const position at{1, 0, 77404625};
  REQUIRE(value_at(at, bits32()) >= 0xffffff80);
  CHECK(value_at(at, uniform<float>()) < 1);
}

TEST_CASE("uniforms are uniform") {
  CHECK_PASSES(looks_uniform(values_at({1, 0, 0}, uniform<float>(), sample_size)));
  CHECK_PASSES(looks_uniform(values_at({1, 1, 0}, uniform<double>(), sample_size)));
}

TEST_CASE("a uniform refuses a number that no array would suit") {
  CHECK(is_refused<uniform<float>>(FLT_MAX, array_of<float>));
  CHECK(is_refused<uniform<float>>(array_of<float>, -FLT_MAX));
}
