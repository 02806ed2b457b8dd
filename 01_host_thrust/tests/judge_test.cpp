#include "application/judge.hpp"

#include <vector>

#include "testing/testing.hpp"

using namespace course;
using namespace host_thrust;
using doctest::Approx;

TEST_CASE("chi-square's p-values are SciPy's, for odd and even numbers of bins") {
  const Finding die = chi_square_test({8, 12, 9, 15, 7, 9});
  CHECK(die.statistic == Approx(4.4));
  CHECK(die.p_value == Approx(0.4933735).epsilon(1e-6));
  CHECK(chi_square_test({4, 5, 6, 25, 10, 10}).p_value / 1.34702e-05 == Approx(1).epsilon(1e-4));
  CHECK(chi_square_test({60, 40}).p_value == Approx(0.0455003).epsilon(1e-6));
  CHECK(chi_square_test({20, 10, 15}).p_value == Approx(0.1888756).epsilon(1e-6));
  CHECK(chi_square_test({7, 7, 7}).p_value == 1);
}

TEST_CASE("a sound generator's p-values are uniform, and its ranks follow their law") {
  const Suspect suspect = philox(1234);
  std::vector<double> p_values(1000);
  for (double& p : p_values) {
    std::vector<unsigned> faces(20);
    for (int roll = 0; roll < 2000; ++roll) ++faces[suspect.roll(20)];
    p = chi_square_test(faces).p_value;
  }
  CHECK_PASSES(uniform_kolmogorov_smirnov(p_values));

  constexpr unsigned squares = 100;
  unsigned one_short = 0;
  for (unsigned square = 0; square < squares; ++square) {
    const Finding found = rank_test(suspect);
    if (found.statistic != rank_test_side - 1) continue;
    ++one_short;
    CHECK(found.p_value == Approx(1 - 0.2887881));
  }
  CHECK_PASSES(share_matches(one_short, squares, 0.5775762));
}

TEST_CASE("the cube catches RANDU, and the rank tells XORWOW from Philox, for any seed") {
  for (const std::uint64_t seed : {0ULL, 7ULL, 1234ULL, ~0ULL}) {
    CAPTURE(seed);
    CHECK(dice_test(randu(seed)).p_value > false_alarm_rate);
    CHECK(cube_test(randu(seed)).p_value < 1e-100);
    CHECK(cube_test(xorwow(seed)).p_value > false_alarm_rate);
    CHECK(rank_test(xorwow(seed)).statistic <= 162);  // 160 bits of state, and 2 for its counter
    CHECK(rank_test(xorwow(seed)).p_value == 0);
    CHECK(cube_test(philox(seed)).p_value > false_alarm_rate);
    CHECK(rank_test(philox(seed)).p_value > false_alarm_rate);
  }
}

TEST_CASE("the dice catch a generator that never rolls a six") {
  const Suspect sound = philox(1);
  CHECK(dice_test({"loaded", 32, [&] { return sound.next_word() / 6 * 5; }}).p_value < 1e-100);
}
