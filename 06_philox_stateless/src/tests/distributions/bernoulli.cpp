#include <algorithm>

#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<bernoulli> facts() {
  return {{{"bernoulli", bernoulli(0.3), 0x4a19f230406bcc0d}},
          errc::bad_probability,
          {bernoulli(-0.1), bernoulli(-1e-300), bernoulli(1.1), bernoulli(std::nextafter(1.0, 2.0)),
           bernoulli(INFINITY), bernoulli(NAN)}};
}

template <>
Facts<float_bernoulli> facts() {
  using B = float_bernoulli;
  return {{{"bernoulli float", B(0.3), 0xcdf4f4dbd873d872}},
          errc::bad_probability,
          {B(-0.1), B(1.1), B(NAN)}};
}

TEST_CASE("the first Bernoulli values are those in the documentation") {
  // [first]
  check_first(bernoulli(0.5), {0, 0, 1, 1});
  // [/first]
}

TEST_CASE("Bernoulli is true below round(p 2^32), so never for 0 and always for 1") {
  CHECK(bernoulli(0)(zeros, 0) == 0);
  CHECK(bernoulli(1)(ones, 0) == 1);
  CHECK(bernoulli(2.5 * 0x1p-32)({2, 0, 0, 0}, 0) == 1);
  CHECK(bernoulli(2.5 * 0x1p-32)({3, 0, 0, 0}, 0) == 0);
  CHECK(bernoulli(2.4 * 0x1p-32)({2, 0, 0, 0}, 0) == 0);
}

TEST_CASE("a probability above 1 is always true, and one below 0 or NaN never") {
  for (const block b : {zeros, ones}) {
    for (const double p : {1.0000001, 1e300, HUGE_VAL}) CHECK(bernoulli(p)(b, 0) == 1);
    for (const double p : {-0.0000001, -HUGE_VAL, double{NAN}}) CHECK(bernoulli(p)(b, 0) == 0);
  }
}

TEST_CASE("a share p of Bernoulli values is true") {
  const auto flags = values_at({1, 4, 0}, bernoulli(0.3), sample_size);
  CHECK_PASSES(share_matches(std::count(flags.begin(), flags.end(), 1), sample_size, 0.3));
}

TEST_CASE("Bernoulli floats are the bytes at the same position, for any p") {
  for (const double p : {0.0, 0.3, 1.0, 1.0000001, -0.1, double{NAN}}) {
    const auto flags = values_at({1, 4, 3}, bernoulli(p), 1000);
    CHECK_PASSES(equal_values(values_at({1, 4, 3}, float_bernoulli(p), 1000),
                              std::vector<float>(flags.begin(), flags.end())));
  }
}
