// The recipe of docs/curand-host-api.md for many runs from one seed, in cuRAND's own calls.
#include <memory>
#include <stdexcept>

#include "testing_places.hpp"

using namespace course;
using namespace curand_host;

namespace {

// [recipe]
curandGenerator_t generator_for_run(std::uint64_t seed, std::uint64_t run) {
  if (run >= 65536) throw std::invalid_argument("a run's number must be below 65,536");
  curandGenerator_t generator = nullptr;
  CUDA_CHECK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed));
  CUDA_CHECK(curandSetGeneratorOffset(generator, run << 48));
  return generator;
}
// [/recipe]

constexpr std::uint64_t seed = 1234;
constexpr std::uint64_t runs[] = {0, 1, 2, 32768, 65535};  // the top bits count too
constexpr std::size_t n = 300'000;                         // every thread has a turn

// The first n values that one of cuRAND's calls gives. It destroys the generator.
template <class T, class Call, class... Parameters>
std::vector<T> draw(curandGenerator_t generator, Call call, Parameters... parameters) {
  const std::unique_ptr<curandGenerator_st, decltype(&curandDestroyGenerator)> owner(
      generator, curandDestroyGenerator);
  const DeviceArray<T> out(n);
  CUDA_CHECK(call(generator, out.data(), n, parameters...));
  return out.to_host();
}

template <class T, class Call, class... Parameters>
void check_runs_unrelated(Call call, Parameters... parameters) {
  std::vector<Sample> earlier;
  for (const std::uint64_t run : runs) {
    CAPTURE(run);
    const Sample values = draw<T>(generator_for_run(seed, run), call, parameters...);
    for (const Sample& other : earlier) {
      CHECK_PASSES(no_overlap(values, other));
      CHECK_PASSES(uncorrelated(values, other));
    }
    earlier.push_back(values);
  }
}

}  // namespace

TEST_CASE("GPU: run r starts r * 2^32 words into each of Philox's subsequences") {
  const Kind philox = kind_named("philox");
  for (const std::uint64_t run : runs) {
    CAPTURE(run);
    const auto all = draw<std::uint32_t>(generator_for_run(seed, run), curandGenerate);
    CHECK(origin_of(philox, run << 48).offset == run << 32);
    for (const std::size_t index : {0, 1, 4, 262143, 262144, 299999}) {
      CHECK(all[index] == reference_word(philox, seed, (run << 48) + index));
    }
  }
}

TEST_CASE("GPU: runs share no uniforms or normals, as floats or as doubles") {
  check_runs_unrelated<float>(curandGenerateUniform);
  check_runs_unrelated<double>(curandGenerateUniformDouble);
  check_runs_unrelated<float>(curandGenerateNormal, 0.0F, 1.0F);
  check_runs_unrelated<double>(curandGenerateNormalDouble, 0.0, 1.0);
}

TEST_CASE("GPU: runs whose offsets are their bare numbers share their values") {
  const auto at_offset = [](std::uint64_t offset) {
    curandGenerator_t generator = generator_for_run(seed, 0);
    CUDA_CHECK(curandSetGeneratorOffset(generator, offset));
    return draw<float>(generator, curandGenerateUniform);
  };
  CHECK_REJECTS(no_overlap(at_offset(1), at_offset(2)));
}

TEST_CASE("a run whose offset would wrap round to run 0's is refused") {
  CHECK_THROWS_AS(generator_for_run(seed, 65536), std::invalid_argument);
}
