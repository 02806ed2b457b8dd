#include <thrust/random/linear_congruential_engine.h>
#include <thrust/random/uniform_real_distribution.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "testing/testing.hpp"
#include "thrust_counting.hpp"

using namespace course;
using namespace thrust_counting;

namespace {

struct Bounds {
  float low, high;
};
// Among them: a width that rounds, a single float, a huge width, and subnormal values.
constexpr Bounds intervals[] = {{0, 1},           {-2.5f, 0.1f},   {-1, 0},    {1, 1 + FLT_EPSILON},
                                {1e6f, 1e6f + 1}, {-1e38f, 2e38f}, {0, 1e-40f}};

template <class Step>
std::vector<float> draw(Memory memory, Step&& step, std::size_t n, std::size_t offset = 0) {
  const auto fill = [&](float* out, std::size_t) {
    memory == Memory::gpu ? step.fill(out, n) : step.fill_on_cpu(out, n);
  };
  return output<float>(memory, n, fill, offset);
}

template <class Check>
void for_each_step(std::uint64_t seed, Bounds bounds, Check check) {
  INFO("seed ", seed, ", from ", bounds.low, " to ", bounds.high);
  check(DiscardPerElement(seed, bounds.low, bounds.high));
  check(DiscardPerChunk(seed, bounds.low, bounds.high));
  check(Leapfrog(seed, bounds.low, bounds.high));
}

std::vector<float> slice(const std::vector<float>& values, std::size_t first, std::size_t n) {
  return {values.data() + first, values.data() + first + n};
}

void check_calls_continue(Memory memory) {
  for (const std::uint64_t seed : {0UL, 1234UL, 0x7ffffffeUL, UINT64_MAX}) {
    const auto expected = reference(seed, 150000);
    for_each_step(seed, {0, 1}, [&](auto step) {
      CHECK(draw(memory, step, 0).empty());
      std::size_t first = 0;
      for (const std::size_t n : {1, 3, 8, 55, 256, 257, 16383, 16384, 16385, 70001}) {
        CAPTURE(n);
        CHECK_PASSES(equal_values(draw(memory, step, n, 1), slice(expected, first, n)));
        first += n;
      }
    });
  }
}

void check_intervals(Memory memory) {
  for (const Bounds bounds : intervals) {
    const auto expected = reference(1234, 10000, bounds.low, bounds.high);
    CHECK_PASSES(in_range(expected, {bounds.low, bounds.high}));
    for_each_step(1234, bounds, [&](auto step) {
      CHECK_PASSES(equal_values(draw(memory, step, expected.size()), expected));
    });
  }
}

void check_end_points(Memory memory) {
  const auto seed_before = [](std::uint32_t word) { return jump(word, period - 1); };
  for (const Bounds bounds : intervals) {
    for_each_step(seed_before(1), bounds,
                  [&](auto step) { CHECK(draw(memory, step, 1)[0] == bounds.low); });
    // A width that rounds down leaves the top a little short of the float below high.
    const float width = bounds.high - bounds.low;
    const float top = std::min(bounds.low + width, std::nextafter(bounds.high, bounds.low));
    for_each_step(seed_before(modulus - 1), bounds,
                  [&](auto step) { CHECK(draw(memory, step, 1)[0] == top); });
  }
  for_each_step(1, {0, 1}, [&](auto step) {
    step.cursor().take(3250876);  // where Thrust's distribution gives 1
    CHECK(draw(memory, step, 1)[0] == std::nextafter(1.0f, 0.0f));
  });
}

void check_end_of_period(Memory memory) {
  constexpr std::uint32_t seed = 1234, n = 20001;
  const std::uint32_t late_seed = jump(seed, period - n);
  REQUIRE(reference_words(late_seed, n).back() == seed);  // the cycle closes
  for_each_step(seed, {0, 1}, [&](auto step) {
    step.cursor().take(period - n);
    const auto one_too_many = [&](float* out, std::size_t size) {
      CHECK_THROWS_AS(memory == Memory::gpu ? step.fill(out, size) : step.fill_on_cpu(out, size),
                      std::out_of_range);
    };
    const auto untouched = output<float>(memory, n + 1, one_too_many);
    CHECK(std::all_of(untouched.begin(), untouched.end(), [](float x) { return std::isnan(x); }));

    CHECK_PASSES(equal_values(draw(memory, step, n), reference(late_seed, n)));
    CHECK_THROWS_AS(draw(memory, step, 1), std::out_of_range);
    step.cursor().rewind();
    CHECK_PASSES(equal_values(draw(memory, step, 100), reference(seed, 100)));
  });
}

}  // namespace

TEST_CASE("the 10000th word is the one in the C++ standard") {
  CHECK(reference_words(1, 10000).back() == 399268537);
  CHECK(jump(1, 10000) == 399268537);
}

TEST_CASE("on the unit interval the values are those of Thrust's distribution") {
  thrust::minstd_rand engine(1234);
  thrust::uniform_real_distribution<float> distribution;
  std::vector<float> expected(10000);
  for (float& value : expected) value = distribution(engine);
  CHECK_PASSES(equal_values(draw(Memory::cpu, Leapfrog(1234), expected.size()), expected));
}

TEST_CASE("the Mersenne reduction equals the remainder, also at the extremes") {
  std::vector<std::uint32_t> factors = reference_words(1234, 200);
  factors.insert(factors.end(), {0, 1, 2, 1U << 30, (1U << 30) + 1, modulus - 2, modulus - 1});
  std::vector<std::uint64_t> seen, expected;
  for (const std::uint32_t a : factors) {
    for (const std::uint32_t b : factors) {
      seen.push_back(multiply(a, b));
      expected.push_back(std::uint64_t{a} * b % modulus);
    }
  }
  CHECK_PASSES(equal_values(seen, expected));
}

TEST_CASE("host policy: every step equals the reference over calls of awkward sizes") {
  check_calls_continue(Memory::cpu);
}
TEST_CASE("GPU: every step equals the reference over calls of awkward sizes") {
  check_calls_continue(Memory::gpu);
}

TEST_CASE("host policy: every step equals the reference on any interval") {
  check_intervals(Memory::cpu);
}
TEST_CASE("GPU: every step equals the reference on any interval") { check_intervals(Memory::gpu); }

TEST_CASE("host policy: the extreme words give low and stop short of high") {
  check_end_points(Memory::cpu);
}
TEST_CASE("GPU: the extreme words give low and stop short of high") {
  check_end_points(Memory::gpu);
}

TEST_CASE("host policy: the period's last value is given and one more is refused") {
  check_end_of_period(Memory::cpu);
}
TEST_CASE("GPU: the period's last value is given and one more is refused") {
  check_end_of_period(Memory::gpu);
}

TEST_CASE("a count beyond 32 bits is refused and not cut short") {
  Cursor cursor(1);
  CHECK_THROWS_AS(cursor.take((1ULL << 32) + 5), std::out_of_range);
  CHECK_THROWS_AS(cursor.take(SIZE_MAX), std::out_of_range);
  CHECK(cursor.position() == 0);
}

TEST_CASE("an empty, reversed, infinite or NaN interval is refused") {
  for (const Bounds bounds : {Bounds{1, 1}, Bounds{2, 1}, Bounds{0, INFINITY},
                              Bounds{-FLT_MAX, FLT_MAX}, Bounds{NAN, 1}, Bounds{0, NAN}}) {
    CHECK_THROWS_AS(Leapfrog(1, bounds.low, bounds.high), std::invalid_argument);
  }
}

TEST_CASE("the values look uniform, and a second call is fresh") {
  for_each_step(1234, {0, 1}, [](auto step) {
    const auto first = draw(Memory::cpu, step, 50000), second = draw(Memory::cpu, step, 50000);
    CHECK_PASSES(looks_uniform(first));
    CHECK_PASSES(uncorrelated(first, second));
    CHECK_PASSES(no_overlap(first, second));
  });
}

TEST_CASE("threads start at uniform values, which their numbers as seeds do not") {
  std::vector<float> by_seed;
  for (std::uint32_t thread = 1; thread <= 1000; ++thread) {
    by_seed.push_back(reference(thread, 1)[0]);
  }
  CHECK_REJECTS(looks_uniform(by_seed));
  CHECK_PASSES(looks_uniform(draw(Memory::cpu, DiscardPerElement(1), 1000)));
}

TEST_CASE("neighbouring seeds match at no lag, unlike a seed used as an offset") {
  const auto with_seed = [](std::uint32_t seed) {
    return draw(Memory::cpu, Leapfrog(seed), 50000);
  };
  const auto with_offset = [](std::uint32_t offset) {
    Leapfrog step(1);
    step.cursor().take(offset);
    return draw(Memory::cpu, step, 50000);
  };
  CHECK_PASSES(no_overlap(with_seed(1234), with_seed(1235)));
  CHECK_REJECTS(no_overlap(with_offset(1234), with_offset(1235)));
}

TEST_CASE("neighbouring chunks are disjoint, unlike those of threads that skip half as far") {
  constexpr std::size_t chunk = 8;
  const auto values = draw(Memory::cpu, DiscardPerChunk(1234), 100 * chunk);
  for (std::size_t begin = 0; begin + 2 * chunk <= values.size(); begin += chunk) {
    const auto own = slice(values, begin, chunk);
    CHECK_PASSES(no_overlap(own, slice(values, begin + chunk, chunk)));
    CHECK_REJECTS(no_overlap(own, slice(values, begin + chunk / 2, chunk)));
  }
}

TEST_CASE("every seed is seed 1 after a discard to its place") {
  const CycleMap map;
  for (const std::uint32_t place : {0U, 1U, 46340U, 46341U, 1000000007U, period - 1}) {
    thrust::minstd_rand engine;
    engine.discard(std::uint64_t{place} + period - 1);
    CHECK(map.place(engine()) == place);
  }
  Leapfrog from_one(1);
  from_one.cursor().take(map.place(0xdeadbeefcafe));
  CHECK_PASSES(equal_values(draw(Memory::cpu, from_one, 100), reference(0xdeadbeefcafe, 100)));
}

TEST_CASE("the seed counts modulo the prime, and 0 is 1") {
  CHECK(Cursor(0).seed() == 1);
  CHECK(Cursor(modulus).seed() == 1);
  CHECK(Cursor(5 + (std::uint64_t{modulus} << 32)).seed() == 5);
  CHECK(Cursor(5 + (1ULL << 32)).seed() == 7);
}

TEST_CASE("GPU: a fill is ordered within the caller's CUDA stream") {
  constexpr std::size_t n = 100000;
  const CudaStream cuda_stream;
  for_each_step(1234, {0, 1}, [&](auto step) {
    const DeviceArray<float> out(n);
    // A capture records the work of this one stream, so a launch elsewhere is not replayed.
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    CUDA_CHECK(cudaStreamBeginCapture(cuda_stream, cudaStreamCaptureModeRelaxed));
    CUDA_CHECK(cudaMemsetAsync(out.data(), poison_byte, out.bytes(), cuda_stream));
    step.fill(out.data(), n, cuda_stream);
    CUDA_CHECK(cudaStreamEndCapture(cuda_stream, &graph));
    CUDA_CHECK(cudaGraphInstantiateWithFlags(&replay, graph, 0));
    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaGraphLaunch(replay, cuda_stream));
    CHECK_PASSES(equal_values(out.to_host(), reference(1234, n)));
    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
  });
}

TEST_CASE("GPU: a fill works after the caller's own cudaMalloc has failed") {
  const auto fail = [] {
    void* too_much = nullptr;
    REQUIRE(cudaMalloc(&too_much, SIZE_MAX / 2) == cudaErrorMemoryAllocation);
  };
  for_each_step(1234, {0, 1}, [&](auto step) {
    const auto fill = [&](float* out, std::size_t n) {
      fail();
      step.fill(out, n);
    };
    CHECK_PASSES(equal_values(gpu_output<float>(1001, fill), reference(1234, 1001)));
  });
  fail();
  CHECK(count_hits(1234, 0, 1001, true) == count_hits(1234, 0, 1001, false));
}

TEST_CASE("dart k takes words 2k and 2k + 1, however the darts are split") {
  const std::vector<std::uint32_t> words = reference_words(1234, 2000);
  std::uint32_t hits = 0;
  for (std::size_t i = 0; i < words.size(); i += 2) {
    hits += std::hypot(words[i], words[i + 1]) < modulus;
  }
  CHECK(count_hits(1234, 0, 1000, false) == hits);
  CHECK(count_hits(1234, 0, 333, false) + count_hits(1234, 333, 667, false) == hits);
  CHECK(count_hits(1234, 5, 0, false) == 0);
  CHECK_THROWS_AS(count_hits(1234, period / 2, 1, false), std::out_of_range);
}

TEST_CASE("the darts find pi, and the error bar is sharp enough to refuse 3.2") {
  const Estimate by_hand = estimate_pi(785, 1000);
  CHECK(by_hand.value == doctest::Approx(3.14));
  CHECK(by_hand.standard_error == doctest::Approx(0.0519654));
  const Estimate pi = estimate_pi(count_hits(7, 0, 100'000, false), 100'000);
  CHECK_PASSES(within_error_bar(pi.value, M_PI, pi.standard_error));
  CHECK_REJECTS(within_error_bar(pi.value, 3.2, pi.standard_error));
}

TEST_CASE("GPU: the darts give the CPU's count") {
  CHECK(count_hits(7, 12345, 1'000'001, true) == count_hits(7, 12345, 1'000'001, false));
}
