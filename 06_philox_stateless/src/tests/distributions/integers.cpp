#include <limits>

#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

namespace {

template <class T>
Facts<integers<T>> facts_of(const std::string& name, std::uint64_t small, std::uint64_t large,
                            std::uint64_t whole) {
  using I = integers<T>;
  constexpr T lowest = std::numeric_limits<T>::lowest(), highest = std::numeric_limits<T>::max();
  return {{{name + " on a die", I(1, 7), small},
           {name + " in a large range", I(lowest / 3 + 5, highest - 12'345), large},
           {name + " in the whole range", I(lowest, highest, true), whole}},
          errc::bad_interval,
          {I(3, 3), I(4, 3, true), I(highest, lowest), I(highest, lowest, true)}};
}

}  // namespace

template <>
Facts<integers<int32_t>> facts() {
  return facts_of<int32_t>("int32", 0x25231acf0691c9da, 0x5fcfb29f08bc9d65, 0xd5674edd90852dff);
}
template <>
Facts<integers<uint32_t>> facts() {
  return facts_of<uint32_t>("uint32", 0x25231acf0691c9da, 0xc87d5807273e8d19, 0x34d73c3be9e9368f);
}
template <>
Facts<integers<int64_t>> facts() {
  return facts_of<int64_t>("int64", 0x8360b819d53dd133, 0xdf388dfe8c09fb95, 0x46810eefd5d8f3d9);
}
template <>
Facts<integers<uint64_t>> facts() {
  return facts_of<uint64_t>("uint64", 0x8360b819d53dd133, 0xb0e8309462425db3, 0x7ffe85cb93c372b4);
}

TEST_CASE("the first integers are those in the documentation") {
  // [first]
  check_first(integers<int32_t>(-500, 500), {50, -461});
  check_first(integers<int64_t>(-500, 500), {-461});
  // [/first]
}

TEST_CASE_TEMPLATE("integers reach both ends of their range: ", T, int32_t, uint32_t, int64_t,
                   uint64_t) {
  constexpr T lowest = std::numeric_limits<T>::lowest(), highest = std::numeric_limits<T>::max();
  const std::pair<T, T> ranges[] = {{0, 1}, {lowest, 9}, {highest - 1, highest}, {lowest, highest}};
  for (const auto& [low, high] : ranges) {
    for (const bool with_high : {false, true}) {
      CHECK(integers<T>(low, high, with_high)(zeros, 0) == low);
      CHECK(integers<T>(low, high, with_high)(ones, 0) == high - !with_high);
    }
  }
  CHECK(integers<T>(5, 5, true).check() == errc::ok);
  CHECK(integers<T>(5, 5, true)(ones, 0) == 5);
  CHECK(integers<T>(5, 2)(ones, 0) == 5);
}

TEST_CASE("integers are the top of the whole product") {
  for (std::uint64_t i = 0; i < 2000; ++i) {
    const block b = block_at(1, 2, i);
    const std::uint64_t range = block_at(1, 3, i).word64(0) >> i % 32 | 1;
    const __uint128_t top =
        __uint128_t{b.word64(1)} * range + (__uint128_t{b.word64(0)} * range >> 64);
    REQUIRE(integers<uint64_t>(0, range)(b, 0) == static_cast<std::uint64_t>(top >> 64));
    const auto bound = static_cast<std::uint32_t>(range);
    REQUIRE(integers<uint32_t>(0, bound)(b, 1) == below(bound)(b, 1));
  }
}

TEST_CASE_TEMPLATE("integers in three quarters of the type have no bias: ", T, uint32_t, uint64_t) {
  constexpr T third = T{1} << (8 * sizeof(T) - 2);
  std::uint64_t lowest_third = 0, multiples_of_three = 0, odd = 0;
  for (const T value : values_at({1, 0, 0}, integers<T>(0, 3 * third), sample_size)) {
    lowest_third += value < third;         // a remainder would make these half of all,
    multiples_of_three += value % 3 == 0;  // a narrow word these,
    odd += value % 2;                      // and a way through doubles would lose these
  }
  CHECK_PASSES(share_matches(lowest_third, sample_size, 1.0 / 3));
  CHECK_PASSES(share_matches(multiples_of_three, sample_size, 1.0 / 3));
  CHECK_PASSES(share_matches(odd, sample_size, 0.5));
}

TEST_CASE("a range of integers refuses a number that no array would suit") {
  CHECK(is_refused<integers<int64_t>>(INT64_MAX, array_of<int64_t>, false));
  CHECK(is_refused<integers<int64_t>>(array_of<int64_t>, INT64_MIN, false));
  CHECK(!is_refused<integers<int64_t>>(array_of<int64_t>, INT64_MIN, true));
}
