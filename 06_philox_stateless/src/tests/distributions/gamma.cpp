#include <algorithm>

#include "sampler_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<gpurand::gamma<float>> facts() {
  using G = gpurand::gamma<float>;
  return {{{"gamma float", G(2.5f, 1.3f), 0xd90de9d850ddb7e3},
           {"gamma float of a small shape", G(0.03f, 1.3f), 0x29cc10d314c57d66}},
          errc::bad_gamma,
          {G(-1), G(-1e-44f), G(NAN), G(INFINITY), G(1, -1), G(1, NAN), G(1, INFINITY)}};
}

template <>
Facts<gpurand::gamma<double>> facts() {
  using G = gpurand::gamma<double>;
  return {{{"gamma double", G(2.5, 1.3), 0x2c00e6064e7b6dc0},
           {"gamma double of a small shape", G(0.003, 1.3), 0x2667b83386accadd}},
          errc::bad_gamma,
          {G(-1), G(NAN), G(INFINITY), G(1, -1), G(1, NAN), G(1, INFINITY)}};
}

TEST_CASE("the first gammas are those in the documentation") {
  // [first]
  check_first(gpurand::gamma<float>(2.5f), {3.60694003f, 5.49456978f, 0.395911157f});
  check_first(gpurand::gamma<double>(0.5, 2), {3.1389560377611758, 1.7157261124526091});
  // [/first]
}

TEST_CASE("gammas of shape 0.01 do not pile up at the smallest float: 50.4% lie below 1e-30") {
  const auto values = values_at({1, 2, 0}, gpurand::gamma<float>(0.01f), sample_size);
  for (const float limit : {1e-30f, 1e-38f, 1e-43f}) {
    const auto hits =
        std::count_if(values.begin(), values.end(), [=](float x) { return x < limit; });
    CHECK_PASSES(share_matches(hits, sample_size, std::pow(limit, 0.01) / std::tgamma(1.01)));
  }
}

TEST_CASE("a shape or a scale of 0 gives gammas of 0") {
  using G = gpurand::gamma<float>;
  for (const G zero : {G(0), G(-0.0f), G(2, 0), G(0.5f, -0.0f)}) {
    CHECK_PASSES(equal_values(values_at({1, 2, 0}, zero, 1000), std::vector<float>(1000, 0)));
  }
}

TEST_CASE_TEMPLATE("at any parameters a gamma ends, and is 0 or more", T, float, double) {
  check_at_awkward_parameters<gpurand::gamma<T>>([](T x, T, T) { return x >= 0; });
}

TEST_CASE("a gamma refuses a number that no array would suit") {
  CHECK(is_refused<gpurand::gamma<float>>(array_of<float>, -1.f));
}
