#include <algorithm>

#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<below> facts() {
  constexpr std::uint64_t too_wide = std::uint64_t{1} << 32;
  return {{{"below", below(1'000'003), 0xfb1168382eefb7e5}},
          errc::bad_bound,
          {below(0), below(too_wide), below(too_wide + 5), below(UINT64_MAX)}};
}

TEST_CASE("the first integers below a bound are those in the documentation") {
  // [first]
  check_first(below(1000), {550, 39});
  // [/first]
}

TEST_CASE("integers below 3 2^30 land in the lowest third a third of the time") {
  const std::uint32_t third = 1u << 30, bound = 3 * third;
  const auto values = values_at({1, 0, 0}, below(bound), sample_size);
  const auto words = values_at({1, 0, 0}, bits32(), sample_size);
  const auto count = [](const auto& all, auto is) {
    return std::count_if(all.begin(), all.end(), is);
  };
  CHECK_PASSES(
      share_matches(count(values, [&](auto v) { return v < third; }), sample_size, 1.0 / 3));
  CHECK_PASSES(
      share_matches(count(values, [&](auto v) { return v % 3 == 0; }), sample_size, 1.0 / 3));
  CHECK_REJECTS(
      share_matches(count(words, [&](auto w) { return w % bound < third; }), sample_size, 1.0 / 3));
  CHECK(below(bound)(zeros, 0) == 0);
  CHECK(below(UINT32_MAX)(ones, 1) == UINT32_MAX - 1);
  CHECK(below(3)({0x55555556, 0x55555555, 0, 0}, 0) == 1);  // the low word's carry counts
  CHECK(below(3)({0x55555555, 0x55555555, 0, 0}, 0) == 0);
}
