#include "sampler_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<binomial<>> facts() {
  using B = binomial<>;
  return {{{"binomial of a small mean", B(100, 0.3), 0xcae1e23b8955a473},
           {"binomial of failures", B(1000, 0.7), 0x59092af9dc4593e8}},
          errc::bad_binomial,
          {B(1, -0.1), B(1, 1.1), B(1, NAN), B(0, INFINITY), B(4'000'000'001, 0.5)}};
}

template <>
Facts<binomial<int64_t>> facts() {
  using B = binomial<int64_t>;
  return {{{"binomial of the most trials", B(4'000'000'000, 0.1), 0xb913192527162e23}},
          errc::bad_binomial,
          {B(-1, 0.5), B(int64_t{1} << 32, 0.5), B(INT64_MAX, 0), B(1, NAN)}};
}

TEST_CASE("the first binomial counts are those in the documentation") {
  // [first]
  check_first(binomial<>(100, 0.3), {26, 22, 25});
  check_first(binomial<>(1'000'000, 0.9), {900283, 900362, 899809});
  // [/first]
}

TEST_CASE("no trials, or a probability of 0 or 1, leave a binomial no choice") {
  const auto always = [](binomial<> counts, uint32_t expected) {
    return equal_values(values_at({1, 2, 0}, counts, 1000), std::vector<uint32_t>(1000, expected));
  };
  CHECK_PASSES(always({0, 0.3}, 0));
  CHECK_PASSES(always({4'000'000'000, 0}, 0));
  CHECK_PASSES(always({4'000'000'000, 1}, 4'000'000'000));
}

TEST_CASE("at any parameters a binomial count ends, and is at most its trials") {
  check_at_awkward_parameters<binomial<int64_t>>(
      [](int64_t count, int64_t trials, double) { return 0 <= count && count <= trials; });
}

TEST_CASE("a binomial refuses a number that no array would suit") {
  CHECK(is_refused<binomial<int64_t>>(array_of<int64_t>, 1.5));
  CHECK(is_refused<binomial<int64_t>>(-1, array_of<double>));
}
