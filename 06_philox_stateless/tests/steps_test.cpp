// The lesson's steps. The library's own tests are in src/tests/.
#include <functional>
#include <numeric>
#include <set>

#include "application/known_answers.hpp"
#include "gpurand/engine.hpp"
#include "philox_stateless.hpp"
#include "testing/callers.hpp"

using namespace course;
using namespace philox_stateless;

namespace {

void check_owners(Memory memory) {
  constexpr std::size_t n = 5001, owners = 4;
  std::vector<float> expected;
  for (std::uint64_t owner = 0; owner < owners; ++owner) {
    const auto part = counter_fill_reference({7, owner << 44, 0}, n);
    expected.insert(expected.end(), part.begin(), part.end());
  }
  const auto fill = [&](float* out, std::size_t) {
    fill_from_threads(7, {out, out + n, out + 2 * n, out + 3 * n}, n, memory == Memory::gpu);
  };
  CHECK_PASSES(equal_values(output<float>(memory, owners * n, fill), expected));
}

constexpr Shape shapes[] = {Shape::exponential, Shape::normal, Shape::arch, Shape::die};
constexpr WalkEngine engines[] = {WalkEngine::philox, WalkEngine::quick};

std::vector<std::uint32_t> words_of(gpurand::block b) { return {b.x, b.y, b.z, b.w}; }

}  // namespace

TEST_CASE("the plain Philox gives its authors' answer, and the library's words") {
  const gpurand::block counter{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344};
  CHECK_PASSES(equal_values(words_of(plain_philox(counter, {0xa4093822, 0x299f31d0})),
                            {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
  CHECK_PASSES(equal_values(words_of(plain_philox({5, 0, 3, 0}, {7, 0})),
                            words_of(gpurand::block_at(7, 3, 5))));
}

TEST_CASE("one round mixes little, and ten change half of the bits") {
  const std::vector<double> shares = flipped_shares(7);
  REQUIRE(shares.size() == 10);
  CHECK(shares.front() < 0.2);
  CHECK_PASSES(within_error_bar(shares.back(), 0.5, 0.5 / std::sqrt(128 * 1024)));
}

TEST_CASE("the warp counter's numbers are sound, but follow the launch shape and divergence") {
  const auto usual = warp_counter_reference(7, 0, 50'000, {160, 64}, false);
  CHECK_PASSES(looks_uniform(usual));
  CHECK_REJECTS(equal_values(warp_counter_reference(7, 0, 50'000, {348, 64}, false), usual));
  CHECK(warp_counter_reference(7, 0, 1, {160, 64}, true)[0] != usual[0]);
  CHECK_THROWS_AS(warp_counter_fill(7, 0, nullptr, 0, {1, 33}, false), std::invalid_argument);
}

TEST_CASE("the counter fill is refused past the end of its stream") {
  const gpurand::position at{7, 0, UINT64_MAX - 3};
  CHECK(counter_fill_reference(at, 4).size() == 4);
  CHECK_THROWS_AS(counter_fill_reference(at, 5), std::invalid_argument);
  CHECK_THROWS_AS(counter_fill(at, nullptr, 5, {1, 32}), std::invalid_argument);
}

TEST_CASE("seeds chosen in the same second all differ, in both halves") {
  std::set<std::uint32_t> lows, highs;
  for (int job = 0; job < 20; ++job) {
    const std::uint64_t seed = choose_seed();
    lows.insert(static_cast<std::uint32_t>(seed));
    highs.insert(static_cast<std::uint32_t>(seed >> 32));
  }
  CHECK(lows.size() == 20);
  CHECK(highs.size() == 20);
}

TEST_CASE("each host thread gets its owner's stream") { check_owners(Memory::cpu); }

TEST_CASE("four at once refuses an array at which no float4 can be stored") {
  alignas(16) float values[8] = {};
  CHECK_THROWS_AS(four_at_once_fill(7, 0, values + 1, 4), std::invalid_argument);
}

TEST_CASE("walks spread as fair ones do with either engine, and not with a drift") {
  for (const WalkEngine engine : engines) {
    std::vector<int> ends = walk_on_cpu(engine, {7, 0, 0}, 3000);
    CHECK_PASSES(spreads_as_a_fair_walk(ends));
    CHECK_PASSES(neighbours_uncorrelated(ends));
    CHECK_PASSES(uncorrelated(ends, walk_on_cpu(engine, {7, 1, 0}, 3000)));
    for (int& end : ends) end += 20;  // the drift of a coin that says "right" 51 times in 100
    CHECK_REJECTS(spreads_as_a_fair_walk(ends));
  }
  CHECK(walk_on_cpu(WalkEngine::philox, {7, 0, 0}, 20) !=
        walk_on_cpu(WalkEngine::quick, {7, 0, 0}, 20));
}

TEST_CASE("each sampler gives its exact shape, and values 10% too large are rejected") {
  for (const Shape shape : shapes) {
    auto values = sample_on_cpu(shape, make_alias_table(loaded_chances), {7, 0, 0}, 100'000);
    CHECK_PASSES(has_shape(shape, values));
    CHECK_PASSES(neighbours_uncorrelated(values));
    for (float& value : values) value *= 1.1f;
    CHECK_REJECTS(has_shape(shape, values));
    CHECK_REJECTS(has_shape(shape, std::vector<float>(1000, NAN)));
  }
}

TEST_CASE("property: an alias table gives each face its weight's share, and weight 0 nothing") {
  gpurand::engine random(7, 0, 0);
  for (int trial = 0; trial < 1000; ++trial) {
    std::array<double, faces> weights{}, columns{};
    for (double& weight : weights) weight = random() % 5;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (total == 0) continue;
    const AliasTable table = make_alias_table(weights);
    for (unsigned column = 0; column < faces; ++column) {
      columns[column] += table.own_share[column];
      columns[table.alias[column]] += 1 - table.own_share[column];
    }
    for (unsigned face = 0; face < faces; ++face) {
      REQUIRE(std::abs(columns[face] / faces - weights[face] / total) <= 1e-6 * weights[face]);
    }
  }
}

TEST_CASE("an alias table refuses weights that give no chances") {
  for (const double bad : {-1.0, double{NAN}, double{INFINITY}}) {
    CHECK_THROWS_AS(make_alias_table({1, 1, bad, 1, 1, 1}), std::invalid_argument);
  }
  CHECK_THROWS_AS(make_alias_table({}), std::invalid_argument);
}

TEST_CASE("GPU: four at once equals the library's fill, whatever is left for the tail") {
  for (const std::size_t n : {1, 2, 3, 4, 55, 1024, 1025, 262'146}) {
    const auto plain = [&](float* out, std::size_t) { four_at_once_fill(7, 3, out, n); };
    const auto tuned = [&](float* out, std::size_t) {
      gpurand::fill({7, 3, 0}, gpurand::uniform<float>(), out, n, gpurand::gpu());
    };
    CHECK_PASSES(equal_values(gpu_output<float>(n, plain), gpu_output<float>(n, tuned)));
  }
}

TEST_CASE("GPU: every walker ends where it does on the CPU, with either engine") {
  for (const WalkEngine engine : engines) {
    const auto walk = [&](int* out, std::size_t) { walk_on_gpu(engine, {7, 3, 0}, out, 1001); };
    CHECK_PASSES(equal_values(gpu_output<int>(1001, walk), walk_on_cpu(engine, {7, 3, 0}, 1001)));
  }
}

TEST_CASE("GPU: the samplers give the CPU's values, but for the rounding of logf and cosf") {
  constexpr std::uint32_t n = 50'001;
  const AliasTable table = make_alias_table(loaded_chances);
  for (const Shape shape : shapes) {
    const auto fill = [&](float* out, std::size_t) {
      sample_on_gpu(shape, table, {7, 3, 0}, out, n);
    };
    const bool rounds = shape == Shape::exponential || shape == Shape::normal;
    CHECK_PASSES(close_values(gpu_output<float>(n, fill), sample_on_cpu(shape, table, {7, 3, 0}, n),
                              rounds ? 1e-5 : 0));
  }
}

TEST_CASE("GPU: each host thread gets its owner's stream, in a CUDA stream of its own") {
  check_owners(Memory::gpu);
}

TEST_CASE("GPU: the counter fill is the same for any launch shape, and equals the tuned fill") {
  const gpurand::position at{7, 3, (std::uint64_t{1} << 32) - 8};
  const std::size_t n = 262'145;
  const auto expected = counter_fill_reference(at, n);
  for (const LaunchShape shape :
       {LaunchShape{160, 256}, LaunchShape{348, 256}, LaunchShape{3, 33}}) {
    const auto fill = [&](float* out, std::size_t) { counter_fill(at, out, n, shape); };
    CHECK_PASSES(equal_values(gpu_output<float>(n, fill, 1), expected));
  }
  const auto tuned = [&](float* out, std::size_t) {
    gpurand::fill(at, gpurand::uniform<float>(), out, n, gpurand::gpu());
  };
  CHECK_PASSES(equal_values(gpu_output<float>(n, tuned), expected));
}

TEST_CASE("GPU: the warp counter equals its definition, with and without a detour") {
  for (const bool detour : {false, true}) {
    for (const LaunchShape shape :
         {LaunchShape{160, 64}, LaunchShape{1, 32}, LaunchShape{3, 1024}}) {
      const auto fill = [&](float* out, std::size_t n) {
        warp_counter_fill(7, 2, out, n, shape, detour);
      };
      CHECK_PASSES(equal_values(gpu_output<float>(20'001, fill),
                                warp_counter_reference(7, 2, 20'001, shape, detour)));
    }
  }
}

TEST_CASE("GPU: two launches differ, and a rerun gives the same two") {
  for (int run = 0; run < 2; ++run) {
    start_new_history();
    const OneHistory both_launches;
    DrawsToReachOne trials(7);
    const auto first = next_values<std::uint32_t>(Memory::gpu, trials, 5001);
    const auto second = next_values<std::uint32_t>(Memory::gpu, trials, 5001);
    CHECK_PASSES(uncorrelated(first, second));
    CHECK_PASSES(equal_values(first, draws_to_reach_one_reference({7, 0, 0}, 5001)));
    CHECK_PASSES(equal_values(second, draws_to_reach_one_reference({7, 1, 0}, 5001)));
  }
}

TEST_CASE("GPU: no step reports an allocation that the caller failed before it") {
  constexpr std::uint32_t n = 100;
  const DeviceArray<float> floats(n);
  const DeviceArray<std::uint32_t> counts(n);
  const DeviceArray<int> ends(n);
  const auto after_a_failure = [](const std::function<void()>& step) {
    fail_an_allocation();
    step();
    CUDA_CHECK(cudaDeviceSynchronize());
  };
  CHECK_NOTHROW(after_a_failure([&] { counter_fill({7}, floats.data(), n, {2, 32}); }));
  CHECK_NOTHROW(after_a_failure([&] { fill_from_threads(7, {floats.data()}, n, true); }));
  CHECK_NOTHROW(after_a_failure([&] { four_at_once_fill(7, 0, floats.data(), n); }));
  CHECK_NOTHROW(
      after_a_failure([&] { warp_counter_fill(7, 0, floats.data(), n, {2, 32}, false); }));
  CHECK_NOTHROW(after_a_failure([&] { DrawsToReachOne(7).fill(counts.data(), n); }));
  CHECK_NOTHROW(after_a_failure([&] { sample_on_gpu(Shape::arch, {}, {7}, floats.data(), n); }));
  for (const WalkEngine engine : engines) {
    CHECK_NOTHROW(after_a_failure([&] { walk_on_gpu(engine, {7}, ends.data(), n); }));
  }
}
