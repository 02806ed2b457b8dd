#include <algorithm>
#include <random>

#include "../exact.hpp"
#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

template <>
Facts<normal<float>> facts() {
  using N = normal<float>;
  return {{{"normal float", N(0.1f, 1.3f), 0xe4a4a8a1d4044a78},
           {"subnormal normal float", N(0, 1e-41f), 0xe36dc40ae2ad81fc}},
          errc::bad_normal,
          {N(0, -1), N(0, NAN), N(NAN, 1), N(0, INFINITY), N(-INFINITY, 1)}};
}

template <>
Facts<normal<double>> facts() {
  using N = normal<double>;
  return {{{"normal double", N(0.1, 1.3), 0x1f931f19f3d3d6d5}},
          errc::bad_normal,
          {N(0, -1), N(0, NAN), N(NAN, 1), N(0, INFINITY), N(-HUGE_VAL, 1)}};
}

namespace {

// The largest error of a normal over max(1, radius), for words at the edges and of every size.
template <class T>
long double largest_normal_error() {
  using Word = gpurand::detail::word_for<T>;
  constexpr int bits = 8 * sizeof(Word);
  std::vector<Word> edges;
  for (int bit = 0; bit < bits; ++bit) {
    const Word power = Word{1} << bit,
               root_half = static_cast<Word>(0xb504f333f9de6484 >> (63 - bit));
    edges.insert(edges.end(), {power, power - 1, ~power, ~(power - 1), root_half, root_half + 1});
  }
  long double largest = 0;
  const auto measure = [&](Word radius_word, Word angle_word) {
    block b{};
    const Word pair[] = {radius_word, angle_word};
    std::memcpy(&b, pair, sizeof pair);
    const long double r = exact_radius<T>(radius_word), angle = exact_angle<T>(angle_word);
    for (const unsigned slot : {0, 1}) {
      const long double exact = r * (slot == 0 ? std::cos(angle) : std::sin(angle));
      const long double miss = std::abs(normal<T>()(b, slot) - exact) / std::max(1.0L, r);
      largest = std::isfinite(miss) ? std::max(largest, miss) : HUGE_VALL;
    }
  };
  for (const Word radius_word : edges) {
    for (const Word angle_word : edges) measure(radius_word, angle_word);
  }
  std::mt19937_64 random(1);
  for (std::size_t i = 0; i < sample_size; ++i) {
    const auto word = static_cast<Word>(random());
    const Word small = word >> random() % bits;
    for (const Word radius_word : {word, small, ~small})
      measure(radius_word, static_cast<Word>(random()));
  }
  return largest;
}

}  // namespace

TEST_CASE("the first normals are those in the documentation") {
  // [first]
  check_first(normal<float>(), {-0.195270866f, -0.406976938f, 0.446220756f, -1.61372042f});
  check_first(normal<double>(), {0.90948370243787524, 0.60554495234971695});
  // [/first]
}

TEST_CASE("a word whose top 24 bits are zero gives a finite normal, and the tail passes 6.6") {
  const std::uint32_t word = value_at({1, 0, 41841907}, bits32());
  REQUIRE(word < 256);
  constexpr std::uint32_t along_x = 1u << 22;
  CHECK(std::isfinite(normal<float>()({word, along_x, 0, 0}, 0)));
  CHECK(normal<float>()({0, along_x, 0, 0}, 0) == doctest::Approx(6.7637));
  CHECK(normal<double>()({0, 0, 0, 1u << 19}, 0) == doctest::Approx(9.4926));
}

TEST_CASE("normals are within 1e-6 and 1e-14 of the exact transform") {
  CHECK(largest_normal_error<float>() < 1e-6L);
  CHECK(largest_normal_error<double>() < 1e-14L);
}

TEST_CASE("normals are normal") {
  CHECK_PASSES(looks_normal(values_at({1, 2, 0}, normal<float>(3, 2), sample_size), 3, 2));
  CHECK_PASSES(looks_normal(values_at({1, 3, 0}, normal<double>(3, 2), sample_size), 3, 2));
  CHECK_PASSES(equal_values(values_at({1, 2, 0}, normal<float>(3, 0), 2), {3, 3}));
}

TEST_CASE("a float's radius overflows for a deviation above 5.03e37, whatever the angle") {
  const block longest_and_steep{0, 1, 0, 0};
  CHECK(std::isfinite(normal<float>(0, 5.03e37f)(longest_and_steep, 0)));
  CHECK(!std::isfinite(normal<float>(0, 5.04e37f)(longest_and_steep, 0)));
}
