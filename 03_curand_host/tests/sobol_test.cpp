// Sobol points, and the integral that compares them with pseudorandom ones.
#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "testing_places.hpp"

using namespace course;
using namespace curand_host;

namespace {

// The top eight bits of each word.
std::vector<std::uint64_t> cells(Generator& generator, std::size_t n) {
  std::vector<std::uint64_t> result;
  if (generator.kind().has_64_bit_words()) {
    for (const auto word : words<std::uint64_t>(generator, n, 1)) result.push_back(word >> 56);
  } else {
    for (const auto word : words(generator, n, 1)) result.push_back(word >> 24);
  }
  return result;
}

void check_even_cover(Place place) {
  constexpr std::size_t points = 256, dimensions = 3;
  const auto covers = [](std::vector<std::uint64_t> seen) {
    std::sort(seen.begin(), seen.end());
    return std::unique(seen.begin(), seen.end()) == seen.end();
  };
  for (const Kind& kind : sobol_kinds()) {
    INFO(std::string(kind.name));
    Generator generator = Generator::sobol(kind, dimensions, place);
    const auto all = cells(generator, dimensions * points);
    for (std::size_t d = 0; d < dimensions; ++d) CHECK(covers(slice(all, d * points, points)));

    Generator skipped_ahead = Generator::sobol(kind, dimensions, place, points);
    const auto next = uniforms(generator, dimensions * 55);
    CHECK_PASSES(equal_values(uniforms(skipped_ahead, dimensions * 55), next));
    CHECK_PASSES(in_range(next, above_zero_to_one));
    CHECK_PASSES(in_range(normals<float>(generator, dimensions * 55, 1), {-4, 24}));
  }
  Generator pseudorandom(kind_named("philox"), 1234, place);
  CHECK_FALSE(covers(cells(pseudorandom, points)));
}

void check_first_points(Place place) {
  Generator generator = Generator::sobol(kind_named("sobol32"), 2, place);
  // (0, 0), (1/2, 1/2), (3/4, 1/4), (1/4, 3/4), in 256ths.
  CHECK_PASSES(equal_values(cells(generator, 8), {0, 128, 192, 64, 0, 128, 64, 192}));
}

void check_last_points(Place place) {
  constexpr std::size_t dimensions = 3;
  for (const Kind& kind : sobol_kinds()) {
    INFO(std::string(kind.name));
    const std::uint64_t last = kind.has_64_bit_words() ? UINT64_MAX : UINT32_MAX;
    const auto four_from_the_end = [&] {
      return Generator::sobol(kind, dimensions, place, last - 3);
    };
    Generator generator = four_from_the_end(), never_refused = four_from_the_end();
    CHECK_THROWS_AS(uniforms(generator, dimensions * 8), std::invalid_argument);
    CHECK_PASSES(
        equal_values(cells(generator, dimensions * 3), cells(never_refused, dimensions * 3)));
    CHECK_THROWS_AS(normals<double>(generator, dimensions * 2), std::invalid_argument);
    CHECK_PASSES(in_range(uniforms<double>(generator, dimensions), above_zero_to_one));
    CHECK_THROWS_AS(cells(generator, dimensions), std::invalid_argument);
  }
}

void check_convergence(Place place) {
  constexpr std::size_t few = 256, many = 16384;
  constexpr unsigned repeats = 32;
  const auto exponent = [](auto make) {
    Generator for_few = make(), for_many = make();
    const double ratio =
        integral_error(for_many, many, repeats) / integral_error(for_few, few, repeats);
    return std::log(ratio) / std::log(double{many} / few);
  };
  const double by_chance = exponent([&] { return Generator(kind_named("philox"), 1234, place); });
  CHECK(std::abs(by_chance + 0.5) < 0.15);
  CHECK(exponent([&] {
          return Generator::sobol(kind_named("sobol32_scrambled"), integral_dimensions, place);
        }) < -0.9);

  // Each factor of the integrand has mean 1 and mean square pi^2 / 8.
  const double variance = std::pow(M_PI * M_PI / 8, integral_dimensions) - 1;
  Generator generator(kind_named("xorwow"), 1234, place);
  CHECK_PASSES(within_error_bar(estimate_integral(generator, 100001), exact_integral,
                                std::sqrt(variance / 100001)));
}

}  // namespace

TEST_ON_BOTH("the first Sobol points come coordinate by coordinate", check_first_points)
TEST_ON_BOTH("256 Sobol points fill 256 cells, and an offset skips points", check_even_cover)
TEST_ON_BOTH("a call past the last Sobol point is refused", check_last_points)
TEST_ON_BOTH("the error falls as the root by chance, and faster by Sobol", check_convergence)

TEST_CASE("GPU: Sobol points and the estimate agree with the CPU's") {
  const Kind kind = kind_named("sobol32_scrambled");
  Generator gpu = Generator::sobol(kind, integral_dimensions);
  Generator cpu = Generator::sobol(kind, integral_dimensions, Place::cpu);
  CHECK_PASSES(equal_values(uniforms(gpu, 4000), uniforms(cpu, 4000)));
  CHECK(std::abs(estimate_integral(gpu, 20001) - estimate_integral(cpu, 20001)) < 1e-12);
}

TEST_CASE("impossible Sobol requests are refused") {
  using std::invalid_argument;
  const Kind kind = kind_named("sobol32");
  CHECK_THROWS_AS(Generator::sobol(kind, 0, Place::cpu), invalid_argument);
  CHECK_THROWS_AS(Generator::sobol(kind, 20001, Place::cpu), invalid_argument);
  CHECK_THROWS_AS(Generator::sobol(kind, 1, Place::cpu, 1ULL << 32), invalid_argument);
  CHECK_THROWS_AS(Generator::sobol(kind_named("xorwow"), 1, Place::cpu), invalid_argument);

  Generator plane = Generator::sobol(kind, 2, Place::cpu);
  CHECK_THROWS_AS(uniforms(plane, 3), invalid_argument);
  CHECK_THROWS_AS(estimate_integral(plane, 100), invalid_argument);
  Generator wide = Generator::sobol(kind_named("sobol64"), integral_dimensions, Place::cpu);
  CHECK_THROWS_AS(words(wide, 4), invalid_argument);
  CHECK_THROWS_AS(estimate_integral(wide, 0), invalid_argument);
  CHECK_THROWS_AS(integral_error(wide, 100, 0), invalid_argument);
}
