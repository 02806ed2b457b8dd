#include <algorithm>

#include "../first_word_where.hpp"
#include "gpurand/curand_port.hpp"
#include "gpurand/detail/one_poisson.hpp"
#include "sampler_tests.hpp"

using namespace course;
using namespace gpurand;

namespace {

template <class P>
std::vector<P> refused_means() {
  return {P(-1), P(-1e-320), P(NAN), P(INFINITY), P(4e9 + 1)};
}

// The mean of (count - mean)^power.
double central_moment(double mean, int power, std::size_t n) {
  const poisson<> counts(mean);
  quick_engine random(1, 2, 3);
  double sum = 0;
  for (std::size_t i = 0; i < n; ++i) sum += std::pow(random.draw(counts) - mean, power);
  return sum / static_cast<double>(n);
}

}  // namespace

template <>
Facts<poisson<>> facts() {
  using P = poisson<>;
  return {{{"Poisson of a small mean", P(9.9), 0x962721a4ffecc603},
           {"Poisson", P(10.1), 0x9164deb28e5cab11}},
          errc::bad_poisson,
          refused_means<P>()};
}

template <>
Facts<poisson<int64_t>> facts() {
  using P = poisson<int64_t>;
  return {{{"Poisson of the largest mean", P(4e9), 0x2070d795289cb3a3}},
          errc::bad_poisson,
          refused_means<P>()};
}

TEST_CASE("the first Poisson counts are those in the documentation") {
  // [first]
  check_first(poisson<>(3), {2, 0, 1});
  check_first(poisson<>(1e9), {999970151, 999961813, 1000020156});
  // [/first]
}

TEST_CASE("a Poisson's variance does not swell at the largest mean") {
  CHECK(std::abs(central_moment(4e9, 2, 2'000'000) / 4e9 - 1) < 0.004);
}

TEST_CASE("a Poisson of mean 2,000 keeps its skew") {
  CHECK(std::abs(central_moment(2000, 3, 1 << 24) - 2000) < 350);
}

TEST_CASE("a Poisson gives 0 at mean 0, and about one 1 in a million at mean 1e-6") {
  CHECK_PASSES(equal_values(values_at({1, 2, 0}, poisson<>(0), 1000), std::vector<uint32_t>(1000)));
  const poisson<> rare(1e-6);
  quick_engine random(1, 2, 3);
  std::uint64_t sum = 0;
  for (int i = 0; i < 30'000'000; ++i) sum += random.draw(rare);
  CHECK(sum >= 10);
  CHECK(sum <= 55);
}

TEST_CASE("at any mean a Poisson count ends, and is not far above the mean") {
  check_at_awkward_parameters<poisson<>>(
      [](uint32_t count, double mean) { return count <= mean + 10 * std::sqrt(mean) + 100; });
}

TEST_CASE("the port's Poisson counts are the quick engine's") {
  state ported;
  curand_init(1, 3, 2, &ported);
  quick_engine random(1, 2, 3);
  for (const double mean : {0.0, 3.0, 1e9}) {
    CHECK(curand_poisson(&ported, mean) == random.draw(poisson<>(mean)));
    const uint4 four = ::curand_poisson4(&ported, mean);
    for (const unsigned count : {four.x, four.y, four.z, four.w}) {
      CHECK(count == random.draw(poisson<>(mean)));
    }
  }
  CHECK(curand_poisson(&ported, -1) == 0xffffffff);
}

TEST_CASE("a single count, searched for in floats, is the same even where the count changes") {
  std::vector<uint32_t> found, expected;
  for (const double mean : {0.0, -0.0, 1e-300, 1e-7, 0.1, 0.5, 1.0 / 3, 2.7, 6.1, 9.9999999}) {
    const poisson<> counts(mean);
    for (uint32_t k = 0; k < 50; ++k) {
      const auto reaches_k = [&](uint64_t u) {
        GivenWords words(words_of(u));
        return words.draw(counts) >= k || words.used() > 2;
      };
      for (const uint64_t u : around(first_word_where(reaches_k))) {
        GivenWords ours(words_of(u)), theirs(words_of(u));
        found.insert(found.end(), {gpurand::detail::one_poisson(ours, mean), ours.used()});
        expected.insert(expected.end(), {theirs.draw(counts), theirs.used()});
      }
    }
  }
  CHECK_PASSES(equal_values(found, expected));
}
