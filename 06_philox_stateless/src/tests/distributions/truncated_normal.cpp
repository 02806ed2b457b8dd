#include <cfloat>
#include <numeric>

#include "sampler_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<truncated_normal<float>> facts() {
  using N = truncated_normal<float>;
  return {{{"truncated normal float", N(0.1f, 1.3f, -1, 2.7f), 0x234695e98b85feaf},
           {"truncated normal float in a tail", N(0.1f, 1.3f, -5, -3.3f), 0xdaaa0b5eb7bdbe8f},
           {"narrow subnormal truncated normal float", N(0, 1e-40f, -3e-41f, 1e-40f),
            0xf3a120bb17ce8f52}},
          errc::bad_truncated_normal,
          {N(0, 1, 1, 1), N(0, 1, 2, 1), N(0, 1, NAN, 1), N(0, 1, 0, NAN), N(0, 0, 0, 1),
           N(0, -1, 0, 1), N(0, NAN, 0, 1), N(0, 2e30f, 0, 1), N(NAN, 1, 0, 1), N(-2e30f, 1, 0, 1),
           N(0, 1, INFINITY, INFINITY)}};
}

template <>
Facts<truncated_normal<double>> facts() {
  using N = truncated_normal<double>;
  return {{{"truncated normal double", N(0.1, 1.3, -HUGE_VAL, 0.7), 0x288f8aab69e9caa3},
           {"truncated normal double in a tail", N(0.1, 1.3, 3.3, INFINITY), 0xc91017cc5d007cd1},
           {"narrow truncated normal double", N(0.1, 1.3, 3.3, 3.5), 0x3af487936fb06aa3}},
          errc::bad_truncated_normal,
          {N(0, 1, 1, 1), N(0, 1, NAN, 1), N(0, 0, 0, 1), N(0, 2e290, 0, 1), N(2e290, 1, 0, 1)}};
}

TEST_CASE("the first truncated normals are those in the documentation") {
  // [first]
  check_first(truncated_normal<float>(0, 1, -2, 2), {0.817708075f, 1.60598648f, -1.91004539f});
  check_first(truncated_normal<float>(0, 1, 0, 1), {0.210900068f, 0.243339539f, 0.0183298718f});
  check_first(truncated_normal<double>(0, 1, 5, INFINITY),
              {5.3091113286109390, 5.6302884885248003});
  // [/first]
}

TEST_CASE("a truncated normal on [5.5, 1e6] has mean 5.671, and none jumps to the upper bound") {
  const auto values = values_at({1, 2, 0}, truncated_normal<float>(0, 1, 5.5f, 1e6f), sample_size);
  CHECK_PASSES(in_range(values, {5.5, 9, true, true}));
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / sample_size;
  CHECK_PASSES(within_error_bar(mean, 5.67141, 0.167 / std::sqrt(sample_size)));
}

TEST_CASE("1e25 deviations from the mean, a truncated normal is an exponential") {
  const auto values = values_at({1, 2, 0}, truncated_normal<float>(-1e25f, 1, 0, 1), sample_size);
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / sample_size;
  CHECK_PASSES(within_error_bar(mean * 1e25, 1, 1 / std::sqrt(sample_size)));
}

TEST_CASE_TEMPLATE("at any parameters a truncated normal ends within its bounds", T, float,
                   double) {
  check_at_awkward_parameters<truncated_normal<T>>(
      [](T x, T, T, T low, T high) { return low <= x && x <= high; });
}

TEST_CASE("a truncated normal refuses a number that no array would suit") {
  CHECK(is_refused<truncated_normal<float>>(array_of<float>, 1.f, 2.f, 2.f));
  CHECK(is_refused<truncated_normal<float>>(0.f, 0.f, array_of<float>, array_of<float>));
  CHECK(!is_refused<truncated_normal<float>>(0.f, 1.f, FLT_MAX, array_of<float>));
}
