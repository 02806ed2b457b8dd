#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "host_thrust.hpp"
#include "steps/store_only.hpp"
#include "testing/testing.hpp"

using namespace course;
using namespace host_thrust;

namespace {

constexpr std::uint64_t seeds[] = {0, 1, 1234, 0x7fffffff, 0x80000000, 0xdeadbeef, UINT64_MAX};
constexpr std::size_t sizes[] = {1, 3, 55, 4095, 4096, 10007};
constexpr float below_one = 0x1.fffffep-1f;

template <class Step>
std::vector<float> draw(Step&& step, std::size_t n, std::size_t offset = 0) {
  return next_values(Memory::cpu, step, n, offset);
}

std::vector<float> slice(const std::vector<float>& values, std::size_t first, std::size_t n) {
  return {values.data() + first, values.data() + first + n};
}

// The seed whose first word is `word`: one step back is a whole period less one step forward.
std::uint64_t seed_before(std::uint32_t word) {
  Engine engine(word);
  engine.discard(Engine::modulus - 3);
  return engine();
}

// Calls of awkward sizes, at a pointer one element past alignment, continue one sequence.
template <class Step>
void check_calls_continue(Memory memory, Step&& step, const std::vector<float>& expected) {
  std::size_t first = 0;
  for (const std::size_t n : sizes) {
    step.fill(nullptr, 0);
    CHECK_PASSES(equal_values(next_values(memory, step, n, 1), slice(expected, first, n)));
    first += n;
  }
}

}  // namespace

TEST_CASE("the engine's 10000th word is the one in the C++ standard") {
  Engine engine = seeded_engine(1);
  engine.discard(9999);
  CHECK(engine() == 399268537);
  CHECK(reference_engine(1, 10000).back() == static_cast<float>(399268537 - 1) * 0x1p-31f);
}

TEST_CASE("rand() equals its reference for any seed, over calls of awkward sizes") {
  for (const std::uint64_t seed : seeds) {
    CAPTURE(seed);
    check_calls_continue(Memory::cpu, CRand(seed), reference_rand(seed, 20000));
  }
}

TEST_CASE("the engine equals its reference for any seed, over calls of awkward sizes") {
  for (const std::uint64_t seed : seeds) {
    CAPTURE(seed);
    check_calls_continue(Memory::cpu, EngineAndDistribution(seed), reference_engine(seed, 20000));
  }
}

TEST_CASE("OpenMP gives the same numbers at any thread count") {
  for (const int threads : {0, 1, 2, 3, 7, 100}) {
    CAPTURE(threads);
    check_calls_continue(Memory::cpu, OpenMpDiscard(1234, threads), reference_engine(1234, 20000));
  }
}

TEST_CASE("an impossible thread count or buffer size is refused") {
  CHECK_THROWS_AS(OpenMpDiscard(1, -1), std::invalid_argument);
  CHECK_THROWS_AS(OpenMpDiscard(1, OpenMpDiscard::max_threads + 1), std::invalid_argument);
  CHECK_THROWS_AS(HostBuffer(HostMemory::pageable, SIZE_MAX / 2), std::length_error);
}

TEST_CASE("both generators look uniform, and a second call is fresh") {
  const auto check = [](auto step) {
    const auto first = draw(step, 100000), second = draw(step, 100000);
    CHECK_PASSES(in_range(first, zero_to_below_one));
    CHECK_PASSES(looks_uniform(first));
    CHECK_PASSES(uncorrelated(first, second));
    CHECK_PASSES(no_overlap(first, second));
  };
  check(CRand(1234));
  check(EngineAndDistribution(1234));
}

TEST_CASE("rand() counts 32 bits of the seed, and the engine its remainder") {
  const auto from_rand = draw(CRand(5), 100);
  CHECK_PASSES(equal_values(draw(CRand(5 + (1ULL << 32)), 100), from_rand));
  CHECK_REJECTS(equal_values(draw(CRand(5 + (1ULL << 31)), 100), from_rand));

  const auto from_engine = draw(EngineAndDistribution(1), 100);
  for (const std::uint64_t twin : {0ULL, 0x7fffffffULL, 1 + (0x7fffffffULL << 32)}) {
    CHECK_PASSES(equal_values(draw(EngineAndDistribution(twin), 100), from_engine));
  }
  CHECK_REJECTS(equal_values(draw(EngineAndDistribution(1 + (1ULL << 32)), 100), from_engine));
}

TEST_CASE("another caller of rand() disturbs CRand and not an engine") {
  CRand shared(1234);
  EngineAndDistribution owned(1234);
  static_cast<void>(std::rand());
  CHECK_REJECTS(equal_values(draw(shared, 100), reference_rand(1234, 100)));
  CHECK_PASSES(equal_values(draw(owned, 100), reference_engine(1234, 100)));
}

TEST_CASE("rand()'s smallest words give 0, and its largest the float below 1") {
  // Found by search: rand()'s top 24 bits are all zeros at the first place, all ones at the second.
  CHECK(draw(CRand(20106), 523).back() == 0);
  CHECK(draw(CRand(29391), 986).back() == below_one);
}

TEST_CASE("the engine's smallest word gives 0, and its largest the float below 1") {
  CHECK(draw(EngineAndDistribution(seed_before(Engine::min)), 1)[0] == 0);
  CHECK(draw(OpenMpDiscard(seed_before(Engine::min)), 1)[0] == 0);
  CHECK(draw(EngineAndDistribution(seed_before(Engine::max)), 1)[0] == below_one);
  CHECK(draw(OpenMpDiscard(seed_before(Engine::max)), 1)[0] == below_one);
}

TEST_CASE("the interval holds where Thrust's distribution gives 1") {
  constexpr std::size_t index = 3250876;
  Engine engine;
  engine.discard(index);
  CHECK(thrust::uniform_real_distribution<float>()(engine) == 1);
  const auto values = draw(OpenMpDiscard(1), index + 1);
  CHECK(values.back() == below_one);
  CHECK_PASSES(in_range(values, zero_to_below_one));
}

TEST_CASE("threads start at uniform values, which a seed for each thread does not") {
  constexpr std::size_t threads = 100, share = 1000;
  OpenMpDiscard step(1, threads);
  std::vector<float> by_discard, by_seed;
  for (int call = 0; call < 10; ++call) {
    const auto values = draw(step, threads * share);
    for (std::size_t thread = 0; thread < threads; ++thread) {
      by_discard.push_back(values[thread * share]);
      by_seed.push_back(draw(EngineAndDistribution(by_seed.size() + 1), 1)[0]);
    }
  }
  CHECK_PASSES(looks_uniform(by_discard));
  CHECK_REJECTS(looks_uniform(by_seed));
}

TEST_CASE("two threads' shares are disjoint, unlike those of threads that skip half as far") {
  constexpr std::size_t share = 5000;
  const auto values = draw(OpenMpDiscard(1234, 2), 2 * share);
  CHECK_PASSES(no_overlap(slice(values, 0, share), slice(values, share, share)));
  CHECK_PASSES(uncorrelated(slice(values, 0, share), slice(values, share, share)));
  CHECK_REJECTS(no_overlap(slice(values, 0, share), slice(values, share / 2, share)));
}

TEST_CASE("neighbouring seeds match at no lag, unlike a seed used as an offset") {
  constexpr std::size_t n = 50000, seed = 1234;
  const auto from_rand = draw(CRand(seed), n);
  CHECK_PASSES(no_overlap(from_rand, draw(CRand(seed + 1), n)));
  CHECK_PASSES(no_overlap(draw(OpenMpDiscard(seed), n), draw(OpenMpDiscard(seed + 1), n)));
  const auto one_sequence = reference_engine(1, n + seed + 1);
  CHECK_REJECTS(no_overlap(slice(one_sequence, seed, n), slice(one_sequence, seed + 1, n)));
}

TEST_CASE("the comparison notices an unwritten value, and two values swapped") {
  const auto expected = reference_engine(1234, 100);
  const auto stops_short = [](float* out, std::size_t n) { OpenMpDiscard(1234).fill(out, n - 1); };
  CHECK_REJECTS(equal_values(cpu_output<float>(100, stops_short), expected));
  auto swapped = draw(OpenMpDiscard(1234), 100);
  std::swap(swapped[10], swapped[11]);  // keeps the sum
  CHECK_REJECTS(equal_values(swapped, expected));
}

TEST_CASE("GPU: the copy delivers the reference from pageable and from pinned memory") {
  for (const HostMemory memory : {HostMemory::pageable, HostMemory::pinned}) {
    check_calls_continue(Memory::gpu, CopyToGpu(1234, memory), reference_engine(1234, 20000));
  }
}

TEST_CASE("GPU: back-to-back copies in a CUDA stream do not overwrite each other's numbers") {
  constexpr std::size_t part = 100000, parts = 4;
  const CudaStream cuda_stream;
  CopyToGpu step(1234, HostMemory::pinned);
  const auto values = gpu_output<float>(parts * part, [&](float* out, std::size_t) {
    for (std::size_t i = 0; i < parts; ++i) step.fill(out + i * part, part, cuda_stream);
  });
  CHECK_PASSES(equal_values(values, reference_engine(1234, parts * part)));
}

TEST_CASE("GPU: the store-only kernel writes exactly n values") {
  store_only(0.5f, nullptr, 0);
  const auto store = [](float* out, std::size_t n) { store_only(0.5f, out, n); };
  for (const std::size_t n : {1, 257, 65536 * 256 + 1}) {
    CHECK_PASSES(equal_values(gpu_output<float>(n, store, 1), std::vector<float>(n, 0.5f)));
  }
}
