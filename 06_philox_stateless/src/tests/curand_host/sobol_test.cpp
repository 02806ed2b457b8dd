// The stand-in's Sobol generators, on the host. beside_test.cpp compares their words with cuRAND's.
#include <algorithm>
#include <set>

#include "generator.hpp"
#include "gpurand/math.hpp"
#include "gpurand/tables.hpp"

namespace {

template <class Word, std::size_t Digits, class Generate>
void check_against_tables(curandRngType_t type, Generate generate,
                          curandStatus_t (*get_vectors)(Word (**)[Digits],
                                                        curandDirectionVectorSet_t),
                          curandDirectionVectorSet_t set, curandStatus_t (*get_constants)(Word**)) {
  Word(*vectors)[Digits] = nullptr;
  Word* constants = nullptr;
  CUDA_CHECK(get_vectors(&vectors, set));
  CUDA_CHECK(get_constants(&constants));
  constexpr unsigned dimensions = gpurand::sobol_max_dimensions;
  constexpr Word first = ~Word{0} / 3 * 2;  // its Gray code is all ones
  std::vector<Word> expected;
  for (unsigned d = 0; d < dimensions; ++d) {
    for (const Word point : {first, first + 1, first + 2}) {
      expected.push_back(constants[d]);
      for (unsigned k = 0; k < Digits; ++k) {
        if (((point ^ point >> 1) >> k & 1) != 0) expected.back() ^= vectors[d][k];
      }
    }
  }
  const Generator points = Generator(type).dimensions(dimensions).offset(first);
  CHECK_PASSES(course::equal_values(points.next(generate, expected.size()), expected));
}

}  // namespace

TEST_CASE("the first scrambled points are pinned") {
  // [pinned]
  const Generator points = Generator(CURAND_RNG_QUASI_SCRAMBLED_SOBOL32).dimensions(2);
  CHECK(points.next(curandGenerate, 4) == Words{0x3ae728e6, 0xd9b30b3e, 0x89e5de66, 0x2621a808});
  CHECK(points.next(curandGenerateUniform, 2) == std::vector{0.60133189f, 0.999553084f});
  CHECK(points.next(curandGenerateNormalDouble, 2, 0, 1)[0] == -0.052471629349482636);
  CHECK(points.next(curandGeneratePoisson, 2, 100) == Words{97, 109});
  const Generator wide(CURAND_RNG_QUASI_SCRAMBLED_SOBOL64);
  CHECK(wide.next(curandGenerateLongLong, 2) == LongWords{0x920a79cbbd02f1d9, 0x5cd1cf319e8f0e6b});
  CHECK(wide.next(curandGenerateUniformDouble, 1)[0] == 0.19720453067702459);
  // [/pinned]
}

TEST_CASE("a scrambled generator's words are those of the vectors and constants for a state") {
  check_against_tables(scrambled_sobol, curandGenerate, curandGetDirectionVectors32,
                       CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6, curandGetScrambleConstants32);
  check_against_tables(scrambled_sobol64, curandGenerateLongLong, curandGetDirectionVectors64,
                       CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6, curandGetScrambleConstants64);
}

TEST_CASE("scrambled points differ from plain ones, and have one point in each box all the same") {
  constexpr unsigned bits = 10, n = 1u << bits;
  const Words words = Generator(scrambled_sobol).dimensions(2).words(std::size_t{2} * n);
  for (unsigned across = 0; across <= bits; ++across) {
    std::set<std::pair<std::uint64_t, std::uint64_t>> boxes;
    for (unsigned i = 0; i < n; ++i) {
      boxes.emplace(std::uint64_t{words[i]} >> (32 - across),
                    std::uint64_t{words[n + i]} >> (32 - bits + across));
    }
    CHECK(boxes.size() == n);
  }
  // Plain points end in zeros, and a mere shift would give them all one ending.
  std::set<std::uint32_t> endings;
  for (unsigned i = 0; i < n; ++i) endings.insert(words[i] % (1u << 22));
  CHECK(endings.size() > n / 2);
}

TEST_CASE("every Sobol value is a map of the point's word") {
  constexpr std::size_t n = 3000;
  const Generator points = Generator(scrambled_sobol).dimensions(3);
  const Words words = points.words(n);
  const auto check = [&](auto map, auto call, auto... parameters) {
    const auto values = points.offset(0).next(call, n, parameters...);
    auto expected = values;
    std::transform(words.begin(), words.end(), expected.begin(), map);
    CHECK_PASSES(course::equal_values(values, expected));
  };
  using gpurand::detail::normal_quantile;
  const auto narrow = [](std::uint32_t w) { return std::fma(normal_quantile<float>(w), 2.f, 1.f); };
  const auto wide = [](std::uint32_t w) { return std::fma(normal_quantile<double>(w), 2, 1); };
  check([](auto w) { return std::fma(static_cast<float>(w), 0x1p-32f, 0x1p-33f); },
        curandGenerateUniform);
  check([](auto w) { return (w + 0.5) * 0x1p-32; }, curandGenerateUniformDouble);
  check(narrow, curandGenerateNormal, 1, 2);
  check(wide, curandGenerateNormalDouble, 1, 2);
  check([&](auto w) { return gpurand::math::exp(narrow(w)); }, curandGenerateLogNormal, 1, 2);
  check([&](auto w) { return gpurand::math::exp(wide(w)); }, curandGenerateLogNormalDouble, 1, 2);
}

TEST_CASE("a Sobol uniform is never 0 or 1") {
  constexpr std::uint32_t all_ones = 0xaaaaaaaa;  // the point whose word is the largest
  REQUIRE(Generator(sobol).offset(all_ones).words(1) == Words{UINT32_MAX});
  CHECK(Generator(sobol).next(curandGenerateUniform, 1)[0] == 0x1p-33f);
  CHECK(Generator(sobol).offset(all_ones).next(curandGenerateUniform, 1)[0] == 1 - 0x1p-24f);
  CHECK(Generator(sobol).offset(all_ones).next(curandGenerateUniformDouble, 1)[0] == 1 - 0x1p-33);
}

TEST_CASE("a Sobol count is the Poisson quantile of its word") {
  constexpr std::size_t n = 4096;
  const Words words = Generator(scrambled_sobol).words(n);
  for (const double mean : {0.01, 10.0, 3000.0}) {
    CAPTURE(mean);
    const Words counts = Generator(scrambled_sobol).next(curandGeneratePoisson, n, mean);
    std::vector<double> at_most(static_cast<std::size_t>(2 * mean + 50));
    double sum = 0;
    for (int k = 0; k < static_cast<int>(at_most.size()); ++k) {
      at_most[k] = sum += std::exp(k * std::log(mean) - mean - std::lgamma(k + 1));
    }
    Words expected;
    for (const std::uint32_t word : words) {
      const auto found = std::lower_bound(at_most.begin(), at_most.end(), (word + 0.5) * 0x1p-32);
      expected.push_back(static_cast<std::uint32_t>(found - at_most.begin()));
    }
    CHECK_PASSES(course::equal_values(counts, expected));
  }
  CHECK(Generator(scrambled_sobol).next(curandGeneratePoisson, 2, 0) == Words{0, 0});
}

TEST_CASE("all but the uniform doubles of 64-bit points come from their first 32 digits") {
  for_each_call([](auto call, auto... parameters) {
    const auto wide = Generator(sobol64).dimensions(5).next(call, 1000, parameters...);
    const auto narrow = Generator(sobol).dimensions(5).next(call, 1000, parameters...);
    if constexpr (std::is_same_v<decltype(call), decltype(&curandGenerateUniformDouble)>) {
      CHECK_PASSES(course::close_values(wide, narrow, 0x1p-32));
      CHECK(wide[0] == 0x1p-65);
    } else {
      CHECK_PASSES(course::equal_values(wide, narrow));
    }
  });
}

TEST_CASE("dimensions past the table are refused") {
  CHECK(curandSetQuasiRandomGeneratorDimensions(Generator(sobol), 21'202) ==
        CURAND_STATUS_OUT_OF_RANGE);
}
