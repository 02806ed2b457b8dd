// The stand-in's pseudo-random generators, on the host.
#include <algorithm>
#include <numeric>
#include <set>

#include "generator.hpp"
#include "gpurand/tables.hpp"

namespace {

template <class Distribution>
auto values_at(gpurand::position at, const Distribution& distribution, std::size_t n) {
  std::vector<typename Distribution::value_type> values;
  for (; values.size() < n; ++at.index) values.push_back(gpurand::value_at(at, distribution));
  return values;
}

}  // namespace

TEST_CASE("a generator's first values are pinned") {
  // [pinned]
  const Generator random = Generator(CURAND_RNG_PSEUDO_DEFAULT).seed(1);
  CHECK(random.next(curandGenerate, 2) == Words{0x286b013b, 0xd4d95d86});
  CHECK(random.next(curandGenerateUniform, 1)[0] == 0.200995937f);
  CHECK(random.next(curandGenerateNormal, 1, 0, 1)[0] == -0.84603864f);
  CHECK(random.next(curandGenerateUniformDouble, 1)[0] == 0.55177078431384219);
  CHECK(random.next(curandGenerateLogNormalDouble, 1, 0, 1)[0] == 2.8002797450536248);
  CHECK(random.next(curandGeneratePoisson, 2, 100) == Words{84, 85});
  // [/pinned]
}

TEST_CASE("every call moves one position on, and reads the stream of its kind") {
  for (const curandRngType_t type : {philox, mtgp32, mt19937, xorwow, mrg32k3a}) {
    CAPTURE(type);
    const Generator random = Generator(type).seed(7);
    std::uint64_t position = 0;
    const auto expected = [&](const auto& distribution, std::uint64_t kind) {
      const bool in_pairs = kind >= 2 && (type == xorwow || type == mrg32k3a);
      const std::uint64_t index = in_pairs ? 2 * position : position;
      position += in_pairs ? 3 : 5;
      return values_at({7 ^ 0x686f737463616c6c, (std::uint64_t{type} << 44) + kind, index},
                       distribution, 5);
    };
    using namespace gpurand;
    const Words table = poisson_table(3);
    CHECK(random.words(5) == expected(bits32(), 0));
    CHECK(random.next(curandGenerateNormal, 5, 1, 2) == expected(normal<float>(1, 2), 2));
    CHECK(random.next(curandGenerateUniformDouble, 5) == expected(open_uniform<double>(), 1));
    CHECK(random.next(curandGenerateLogNormal, 5, 1, 2) == expected(log_normal<float>(1, 2), 2));
    CHECK(random.next(curandGenerateUniform, 5) == expected(open_uniform<float>(), 0));
    CHECK(random.next(curandGenerateNormalDouble, 5, 1, 2) == expected(normal<double>(1, 2), 3));
    CHECK(random.next(curandGeneratePoisson, 5, 3) ==
          expected(discrete(table.data(), table.size()), 0));
    CHECK(random.next(curandGenerateLogNormalDouble, 5, 1, 2) ==
          expected(log_normal<double>(1, 2), 3));
    const auto wide = random.next(curandGenerateLongLong, 5);
    CHECK(std::vector<std::uint64_t>(wide.begin(), wide.end()) == expected(bits64(), 1));
  }
}

TEST_CASE("two calls give what one call of both their sizes gives") {
  for (const curandRngType_t type : {xorwow, philox}) {
    for_each_call([&](auto call, auto... parameters) {
      const auto whole = Generator(type).next(call, 1000, parameters...);
      const Generator random(type);
      CHECK(random.next(call, 6, parameters...) == part(whole, 0, 6));
      CHECK(random.next(call, 994, parameters...) == part(whole, 6, 994));
    });
  }
}

TEST_CASE("no two types, seeds or far offsets share a value") {
  std::vector<double> all;
  const auto add = [&](const Generator& random) {
    for (const double x : random.next(curandGenerateNormalDouble, 100, 0, 1)) all.push_back(x);
  };
  for (const curandRngType_t type : {philox, mtgp32, mt19937, xorwow, mrg32k3a}) {
    for (const std::uint64_t seed : {0, 1}) add(Generator(type).seed(seed));
  }
  for (const curandRngType_t type : {philox, xorwow}) {
    for (const std::uint64_t rank : {1, 2, 3}) add(Generator(type).offset(rank << 62));
  }
  CHECK(std::set(all.begin(), all.end()).size() == all.size());
}

TEST_CASE("Poisson counts have each call's mean, however many means came before") {
  const Generator random(xorwow);
  constexpr std::size_t n = 1000;
  for (int round = 0; round < 2; ++round) {
    for (int step = 0; step < 80; ++step) {  // more tables than a generator keeps
      const double mean = 0.5 * std::pow(1.2, step);
      const Words counts = random.next(curandGeneratePoisson, n, mean);
      const double sum = std::accumulate(counts.begin(), counts.end(), 0.0);
      CHECK_PASSES(course::within_error_bar(sum / n, mean, std::sqrt(mean / n)));
    }
  }
  CHECK(random.next(curandGeneratePoisson, 3, 0) == Words{0, 0, 0});
  CHECK(Generator(philox).next(curandGeneratePoissonMethod, 9, 5, CURAND_DEVICE_API) ==
        Generator(philox).next(curandGeneratePoisson, 9, 5));
}

TEST_CASE("a refused call writes nothing, and leaves the generator where it was") {
  for (const curandRngType_t type : {xorwow, sobol}) {
    const Generator random(type);
    float x = 7;
    std::uint32_t count = 7;
    CUDA_CHECK(curandGeneratePoisson(random, &count, 0, 5));  // a table that NaN must not find
    for (const double mean : {-1.0, 4.1e9, double{NAN}}) {
      CHECK(curandGeneratePoisson(random, &count, 1, mean) == CURAND_STATUS_OUT_OF_RANGE);
    }
    CHECK(curandGenerateNormal(random, &x, 1, 0, -1) == CURAND_STATUS_OUT_OF_RANGE);
    CHECK(curandGenerateLogNormal(random, &x, 1, NAN, 1) == CURAND_STATUS_OUT_OF_RANGE);
    CHECK(curandGenerate(random, nullptr, 1) == CURAND_STATUS_OUT_OF_RANGE);
    CHECK(curandGenerate(random, &count, SIZE_MAX) == CURAND_STATUS_OUT_OF_RANGE);
    CHECK(curandGenerate(random, nullptr, 0) == CURAND_STATUS_SUCCESS);
    CHECK((x == 7 && count == 7));
    CHECK(random.words(4) == Generator(type).words(4));
  }
}

TEST_CASE("a generator doesn't wrap round to its first values") {
  const Generator random = Generator(philox).offset(UINT64_MAX - 2);
  Words words(3);
  CHECK(curandGenerate(random, words.data(), 3) == CURAND_STATUS_OUT_OF_RANGE);
  CHECK(curandGenerate(random, words.data(), 2) == CURAND_STATUS_SUCCESS);
  CHECK(curandGenerate(random, words.data(), 1) == CURAND_STATUS_OUT_OF_RANGE);
}

TEST_CASE("a generator for the GPU can be made only where there is one") {
  int cards = 0;
  const bool has_gpu = cudaGetDeviceCount(&cards) == cudaSuccess && cards > 0;
  curandGenerator_t made = nullptr;
  CHECK(curandCreateGenerator(&made, xorwow) ==
        (has_gpu ? CURAND_STATUS_SUCCESS : CURAND_STATUS_INITIALIZATION_FAILED));
  CHECK(curandDestroyGenerator(made) ==
        (has_gpu ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED));
}

TEST_CASE("the version's calls agree with its macros") {
  int version = 0, major = 0, minor = 0, patch = -1;
  CUDA_CHECK(curandGetVersion(&version));
  CUDA_CHECK(curandGetProperty(MAJOR_VERSION, &major));
  CUDA_CHECK(curandGetProperty(MINOR_VERSION, &minor));
  CUDA_CHECK(curandGetProperty(PATCH_LEVEL, &patch));
  CHECK(version == CURAND_VERSION);
  CHECK(version == 1000 * major + 100 * minor + patch);
  CHECK(curandGetVersion(nullptr) == CURAND_STATUS_OUT_OF_RANGE);
}
