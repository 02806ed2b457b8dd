#include <limits>

#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<exponential<float>> facts() {
  using E = exponential<float>;
  return {{{"exponential float", E(0.3f), 0xb0f67b8fd5ec4493},
           {"subnormal exponential float", E(1e-41f), 0xa7e5e2d3e59f7542}},
          errc::bad_scale,
          {E(-1), E(-1e-45f), E(NAN), E(INFINITY)}};
}

template <>
Facts<exponential<double>> facts() {
  using E = exponential<double>;
  return {{{"exponential double", E(0.3), 0x8b67ebd305682aac}},
          errc::bad_scale,
          {E(-1), E(NAN), E(INFINITY)}};
}

TEST_CASE("the first exponentials are those in the documentation") {
  // [first]
  check_first(exponential<float>(), {0.101880528f, 0.596922755f, 1.40160322f, 3.23830795f});
  check_first(exponential<double>(), {0.59692264715816645, 3.2383079266618897});
  // [/first]
}

TEST_CASE_TEMPLATE("an exponential is above 0 and finite for every word: ", T, float, double) {
  CHECK(exponential<T>()(ones, 0) ==
        doctest::Approx(std::numeric_limits<T>::epsilon() / 2).scale(0));
  CHECK(exponential<T>()(zeros, 0) == doctest::Approx(sizeof(T) == 4 ? 22.8739 : 45.0546));
}

TEST_CASE_TEMPLATE("exponentials follow their law, and a wrong scale does not: ", T, float,
                   double) {
  const auto through_law = [](T scale) {
    auto values = values_at({1, 0, 0}, exponential<T>(scale), sample_size);
    for (T& x : values) x = -std::expm1(-x / 3);
    return values;
  };
  CHECK_PASSES(looks_uniform(through_law(3)));
  CHECK_REJECTS(looks_uniform(through_law(T{3.125})));
}

TEST_CASE_TEMPLATE("an exponential of scale 0 is 0, and of a bad scale NaN: ", T, float, double) {
  for (const T zero : {T{0}, -T{0}}) {
    CHECK_PASSES(equal_values(values_at({}, exponential<T>(zero), 4), std::vector<T>(4, 0)));
  }
  for (const auto& refused : facts<exponential<T>>().refused)
    CHECK(std::isnan(value_at({}, refused)));
}
