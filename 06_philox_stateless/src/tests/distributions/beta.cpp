#include <algorithm>

#include "sampler_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<beta<float>> facts() {
  using B = beta<float>;
  return {
      {{"beta float", B(2.5f, 4.1f), 0x1369226dc6bf294b},
       {"beta float of small shapes", B(0.02f, 0.3f), 0xf5e90b5915bd4226}},
      errc::bad_beta,
      {B(0, 1), B(1, 0), B(-1, 1), B(1, -1), B(NAN, 1), B(1, NAN), B(INFINITY, 1), B(1, INFINITY)}};
}

template <>
Facts<beta<double>> facts() {
  using B = beta<double>;
  return {
      {{"beta double", B(2.5, 4.1), 0xcfb41b2332cbaf1b},
       {"beta double of one small shape", B(3, 0.3), 0x3a1179886a690183}},
      errc::bad_beta,
      {B(0, 1), B(1, 0), B(-1, 1), B(1, -1), B(NAN, 1), B(1, NAN), B(INFINITY, 1), B(1, INFINITY)}};
}

TEST_CASE("the first betas are those in the documentation") {
  // [first]
  check_first(beta<float>(2.5f, 4), {0.323323667f, 0.662884235f, 0.103294328f});
  check_first(beta<double>(0.5, 0.5), {0.56921739519233205, 0.10805553115260896});
  // [/first]
}

TEST_CASE_TEMPLATE("betas of subnormal shapes are 0 or 1, in the ratio of the shapes", T, float,
                   double) {
  const T least = std::numeric_limits<T>::denorm_min();
  const auto values = values_at({1, 2, 0}, beta<T>(least, 3 * least), sample_size);
  const std::size_t hits = std::count(values.begin(), values.end(), 1);
  CHECK(hits + std::count(values.begin(), values.end(), 0) == sample_size);
  CHECK_PASSES(share_matches(hits, sample_size, 0.25));
}

TEST_CASE("the sum of two gammas of the largest shape does not overflow") {
  const float most = std::numeric_limits<float>::max();
  CHECK_PASSES(equal_values(values_at({1, 2, 0}, beta<float>(most, most), 2), {0.5f, 0.5f}));
}

TEST_CASE_TEMPLATE("at any parameters a beta ends, and lies in [0, 1]", T, float, double) {
  check_at_awkward_parameters<beta<T>>([](T x, T, T) { return 0 <= x && x <= 1; });
}

TEST_CASE("a beta refuses a number that no array would suit") {
  CHECK(is_refused<beta<float>>(0.f, array_of<float>));
}
