// The stand-in's states on the host: their jumps, their pinned values, and their counts.
#include <curand_kernel.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "gpurand/curand_port.hpp"
#include "gpurand/tables.hpp"
#include "testing/testing.hpp"

using namespace course;

namespace {

using Words = std::vector<unsigned>;
using Philox = curandStatePhilox4_32_10_t;
constexpr std::uint64_t half_way = std::uint64_t{1} << 63;

template <class State>
State started(std::uint64_t seed, std::uint64_t subsequence, std::uint64_t offset) {
  State state;
  curand_init(seed, subsequence, offset, &state);
  return state;
}

template <class State>
Words next_words(State state, std::size_t n = 300) {  // more than a run
  Words words(n);
  for (unsigned& word : words) word = curand(&state);
  return words;
}

// Dimension 0, whose first 2^k points are the multiples of 2^-k.
curandStateScrambledSobol32 first_dimension(unsigned shift) {
  curandDirectionVectors32_t directions;
  for (unsigned k = 0; k < 32; ++k) directions[k] = 1u << (31 - k);
  curandStateScrambledSobol32 state;
  curand_init(directions, shift, 0, &state);
  return state;
}

// The largest gap between the counts' running share and the Poisson law's.
double distance_from_poisson(Words counts, double mean) {
  std::sort(counts.begin(), counts.end());
  double law = 0, largest = 0;
  for (unsigned k = 0; k <= counts.back(); ++k) {
    law += std::exp(k * std::log(mean) - mean - std::lgamma(k + 1.0));
    const auto seen = std::upper_bound(counts.begin(), counts.end(), k) - counts.begin();
    const double share = static_cast<double>(seen) / static_cast<double>(counts.size());
    largest = std::max(largest, std::abs(share - law));
  }
  return largest;
}

template <class State>
void check_counts(State state, double limit) {
  for (const double mean : {0.5, 10.0, 70.0, 3000.0}) {
    CAPTURE(mean);
    Words table = gpurand::poisson_table(mean);
    table.insert(table.begin(), static_cast<unsigned>(table.size()));
    const auto distribution = reinterpret_cast<curandDiscreteDistribution_t>(table.data());
    Words drawn(1 << 14), looked_up(drawn.size());
    for (unsigned& count : drawn) count = curand_poisson(&state, mean);
    for (unsigned& count : looked_up) count = curand_discrete(&state, distribution);
    CHECK(distance_from_poisson(drawn, mean) < limit);
    CHECK(distance_from_poisson(looked_up, mean) < 0.022);
    CHECK(distance_from_poisson(drawn, mean + 0.2 * std::sqrt(mean)) > 0.022);
  }
  CHECK(curand_poisson(&state, 0) == 0);
  CHECK(curand_poisson(&state, -1e-9) == 0);
  CHECK(curand_poisson(&state, NAN) == 0xffffffff);
  CHECK(curand_poisson(&state, 5e9) == 0xffffffff);
}

template <class State>
void check_skips() {
  std::mt19937_64 random(1);
  // The later starts lie before a carry out of 32 bits and one out of 64.
  for (const std::uint64_t first : {0ull, (1ull << 32) - 700, ~0ull - 700}) {
    const Words all = next_words(started<State>(1, 2, first), 1600);
    for (int trial = 0; trial < 300; ++trial) {
      const auto offset = static_cast<int>(random() % 600),
                 skipped = static_cast<int>(random() % 600);
      auto state = started<State>(1, 2, first + offset);
      skipahead(skipped, &state);
      const auto expected = all.begin() + offset + skipped;
      CHECK(next_words(state) == Words(expected, expected + 300));
    }
  }
}

}  // namespace

static_assert(std::is_trivial_v<curandState> && std::is_trivial_v<Philox>, "for shared memory");
static_assert(sizeof(curandState) == 48 && sizeof(curandStateMRG32k3a) == 48 &&
                  sizeof(Philox) <= 64,
              "a program may have set aside the bytes of cuRAND's states");

TEST_CASE("the jumping state has its pinned values") {
  // [pinned]
  curandState state;
  curand_init(1, 2, 255, &state);
  CHECK(curand(&state) == 0x19356e37);  // the last word of run 0
  CHECK(curand(&state) == 0x965ff2d3);
  CHECK(curand_normal(&state) == -0.521731019f);
  CHECK(curand_uniform(&state) == 0.0370284691f);
  CHECK(curand_uniform_double(&state) == 0.41552735159662485);
  CHECK(curand_normal_double(&state) == -0.07058423286502262);
  CHECK(curand_normal(&state) == -0.473154575f);  // the first pair's spare

  curandStateMRG32k3a other;
  curand_init(1, 2, 0, &other);
  CHECK(curand_uniform_double(&other) == 0.82087510835845023);
  CHECK(curand_normal_double(&other) == 1.1545034257227875);
  // [/pinned]
  skipahead_sequence(10'000, &other);
  skipahead(~0ull, &other);
  CHECK(curand(&other) == 0xdb70d72a);
}

TEST_CASE("a run of the jumping state is sfc32 with no counter, from a Philox block") {
  Words expected;
  for (std::uint64_t run = 5; run < 7; ++run) {
    const gpurand::block start = gpurand::block_at(1 ^ 0x67707572616e6458, 2, run);
    std::uint32_t a = start.x, b = 9 * start.y, c = start.z;
    for (int i = 0; i < 256; ++i) {
      expected.push_back(a + b);
      a = b ^ b >> 9;
      b = 9 * c;
      c = (c << 21 | c >> 11) + expected.back();
    }
  }
  CHECK_PASSES(equal_values(next_words(started<curandState>(1, 2, 1280), 512), expected));
}

TEST_CASE("an offset and skipahead pass over the words that draws would take") {
  check_skips<curandState>();
  check_skips<curandStateMRG32k3a>();
  check_skips<Philox>();
}

TEST_CASE("a jump to another subsequence keeps the offset") {
  auto xorwow = started<curandState>(1, 2, 300);
  curand(&xorwow);
  skipahead_sequence(5, &xorwow);
  CHECK(next_words(xorwow) == next_words(started<curandState>(1, 7, 301)));

  auto mrg = started<curandStateMRG32k3a>(1, 2, 300);
  skipahead_subsequence(5, &mrg);
  skipahead_sequence(3, &mrg);
  CHECK(next_words(mrg) == next_words(started<curandStateMRG32k3a>(1, 7 + (3ull << 51), 300)));

  auto at_once = mrg;
  skipahead_sequence(10'000, &at_once);
  skipahead_sequence(5'000, &mrg);
  skipahead_sequence(5'000, &mrg);
  CHECK(next_words(mrg) == next_words(at_once));
}

TEST_CASE("no two kinds of state share words, and no jump leads back") {
  std::set<std::pair<unsigned, unsigned>> starts;
  const auto check_new = [&](auto state) {
    const Words words = next_words(state, 2);
    CHECK(starts.emplace(words[0], words[1]).second);
  };
  auto xorwow = started<curandState>(1, 0, 0);
  auto mrg = started<curandStateMRG32k3a>(1, 0, 0);
  check_new(started<Philox>(1, 0, 0));
  check_new(started<gpurand::state>(1, 0, 0));
  for (int jump = 0; jump < 3; ++jump) {
    check_new(xorwow);
    check_new(mrg);
    auto far = started<curandState>(1, 0, 0);
    for (int i = 0; i <= jump; ++i) skipahead_sequence(half_way, &far);
    check_new(far);
    skipahead(half_way, &xorwow);
    skipahead_sequence(1 << 12, &mrg);
  }
}

TEST_CASE("curand_init forgets a spare normal") {
  auto used = started<curandState>(9, 9, 9), fresh = started<curandState>(1, 2, 3);
  curand_normal(&used);
  curand_normal_double(&used);
  curand_init(1, 2, 3, &used);
  CHECK(curand_normal(&used) == curand_normal(&fresh));
  CHECK(curand_normal_double(&used) == curand_normal_double(&fresh));
}

TEST_CASE("a Sobol state's uniform is never 0 or 1, and its normal is finite") {
  for (const unsigned word : {0u, ~0u}) {
    const auto at_word = first_dimension(word);
    auto a = at_word, b = at_word, c = at_word;
    CHECK_PASSES(
        in_range<double>({curand_uniform(&a), curand_uniform_double(&b)}, {0, 1, false, false}));
    CHECK(curand_normal(&c) == doctest::Approx(word == 0 ? -6.338 : 6.338).epsilon(1e-3));
  }
}

TEST_CASE("the stand-in's counts follow the Poisson law, and a Sobol state's are evenly spread") {
  // By the Dvoretzky-Kiefer-Wolfowitz bound, 2^14 random counts pass 0.022 once in 4 million runs.
  check_counts(started<curandState>(1, 2, 3), 0.022);
  check_counts(started<Philox>(1, 2, 3), 0.022);
  check_counts(first_dimension(0x12345678), 0x1p-14);
}
