// A table's probabilities are found exactly, by asking it which item each word gives.
#include <cfloat>
#include <map>
#include <numeric>
#include <random>

#include "shared.hpp"

using namespace course;
using namespace gpurand;

namespace {

using Weights = std::vector<double>;
using Law = std::map<std::int64_t, long double>;

// Within a bucket the item changes at most once as the word grows, so bisection finds where.
template <class T>
Law law_of(const std::vector<T>& table) {
  const discrete<T> choice(table.data(), table.size());
  const std::uint64_t buckets = table.size() - 1;
  const std::uint64_t last = (sizeof(T) == 4 ? UINT32_MAX : UINT64_MAX) / buckets;
  const long double word_share = std::ldexp(1.0L, sizeof(T) == 4 ? -32 : -64);
  Law law;
  for (std::uint64_t bucket = 0; bucket < buckets; ++bucket) {
    const auto item = [&](std::uint64_t step) {
      const std::uint64_t word = step * buckets + bucket;
      return choice({gpurand::detail::low(word), gpurand::detail::high(word), 0, 0}, 0);
    };
    std::uint64_t below = 0, above = last;
    while (above - below > 1) {
      const std::uint64_t middle = below + (above - below) / 2;
      (item(middle) == item(0) ? below : above) = middle;
    }
    law[item(0)] += word_share * static_cast<long double>(above);
    law[item(last)] += word_share * static_cast<long double>(last - below);
  }
  return law;
}

// The documented bound. Summing the weights in doubles adds the second term.
template <class T>
long double allowed_error(long double probability, std::size_t count) {
  return (sizeof(T) == 4 ? 0x1p-32L : 0) + 0x1p-51L + probability * count * 0x1p-53L;
}

template <class T>
std::size_t wrong_items(const Weights& built_from, const Weights& weights) {
  Law law = law_of(alias_table<T>(built_from.data(), built_from.size()));
  const long double sum = std::accumulate(weights.begin(), weights.end(), 0.0L);
  std::size_t wrong = law.rbegin()->first >= static_cast<std::int64_t>(weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const long double exact = weights[i] / sum;
    const auto item = static_cast<std::int64_t>(i);
    wrong +=
        std::abs(law[item] - exact) > (exact > 0 ? allowed_error<T>(exact, weights.size()) : 0);
  }
  return wrong;
}

template <class T>
std::size_t wrong_counts(double built_for, long double mean) {
  long double total = 0;
  std::size_t wrong = 0;
  for (const auto& [count, probability] : law_of(poisson_table<T>(built_for))) {
    const auto k = static_cast<long double>(count);
    const long double exact = std::exp(k * std::log(mean) - mean - std::lgamma(k + 1));
    // At a large mean, that difference has lost more digits than the table has.
    wrong += std::abs(probability - exact) > allowed_error<T>(exact, 64) + exact * mean * 1e-17L;
    total += exact;
  }
  return wrong + (total < 1 - (sizeof(T) == 4 ? 1e-4 : 1e-15 + mean * 1e-17));
}

}  // namespace

TEST_CASE("weights 0, 0, 1, 0, 3, 0 give only items 2 and 4, as 1 to 3") {
  const double weights[] = {0, 0, 1, 0, 3, 0};
  CHECK(law_of(alias_table<std::uint32_t>(weights, 6)) == Law{{2, 0.25}, {4, 0.75}});
  CHECK(law_of(alias_table<std::int64_t>(weights, 6)) == Law{{2, 0.25}, {4, 0.75}});
}

TEST_CASE_TEMPLATE("every item has its share of the words", T, std::uint32_t, std::int64_t) {
  std::vector<Weights> cases{{7},
                             {0, 1},
                             {-0.0, 1, 1, 1},
                             {DBL_MAX, DBL_MAX, DBL_MAX / 3},
                             {DBL_TRUE_MIN, 0, 2 * DBL_TRUE_MIN},
                             {1, DBL_MAX, DBL_TRUE_MIN},
                             {1, 1e-15},
                             Weights(4097, 0.1)};
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const double spread = std::ldexp(1.0, trial % 8);
    for (double& weight : cases.emplace_back(1 + random() % 100)) {
      const double u = static_cast<double>(random() >> 11) * 0x1p-53;
      weight = random() % 4 == 0 ? 0 : std::exp(spread * u);
    }
    cases.back()[random() % cases.back().size()] = 1;
  }
  for (std::size_t i = 0; i < cases.size(); ++i) {
    CAPTURE(i);
    CHECK(wrong_items<T>(cases[i], cases[i]) == 0);
  }
  CHECK(wrong_items<T>({1, 1 + 1e-8}, {1, 1}) == 2);
}

TEST_CASE_TEMPLATE("a Poisson table has the exact law", T, std::uint32_t, std::int64_t) {
  CHECK(law_of(poisson_table<T>(0)) == Law{{0, 1}});
  CHECK(law_of(poisson_table<T>(DBL_TRUE_MIN)) == Law{{0, 1}});
  for (const double mean : {1e-6, 0.5, 1.0, 10.0, 63.9, 100.0, 2000.0, 1e4, 1e7}) {
    CAPTURE(mean);
    CHECK(wrong_counts<T>(mean, mean) == 0);
  }
  CHECK(wrong_counts<T>(1e4 + 0.001, 1e4) > 0);
}

TEST_CASE("the table of the largest mean has that mean and variance") {
  constexpr double mean = 4e9;
  const std::vector<std::uint32_t> table = poisson_table(mean);
  const auto counts = cpu_output<std::uint32_t>(1 << 20, [&](std::uint32_t* out, std::size_t n) {
    fill({1, 2, 0}, discrete(table.data(), table.size()), out, n, cpu());
  });
  CHECK_PASSES(looks_normal(counts, mean, std::sqrt(mean)));
}

TEST_CASE("bad weights and bad means are refused") {
  for (const Weights& weights :
       std::vector<Weights>{{}, {0}, {0, -0.0}, {1, -DBL_TRUE_MIN}, {NAN, 1}, {1, INFINITY}}) {
    CHECK(refusal([&] { alias_table(weights.data(), weights.size()); }) == errc::bad_weights);
  }
  const double weights[] = {1, 2, -3};
  CHECK_THROWS_WITH(alias_table(weights, 3), doctest::Contains("see weight 2"));
  CHECK(refusal([&] { alias_table(weights, 0x80000001); }) == errc::bad_weights);
  CHECK(refusal([] { alias_table(nullptr, 1); }) == errc::null_pointer);
  for (const double mean : {-DBL_TRUE_MIN, 4.1e9, double{NAN}, double{INFINITY}}) {
    CHECK(poisson_table_size(mean) == 0);
    CHECK(refusal([&] { poisson_table(mean); }) == errc::bad_poisson);
  }
}

TEST_CASE("a table that is missing, of a wrong size or in the output's way is not read") {
  std::vector<std::uint32_t> table = poisson_table(10);
  const std::size_t size = table.size();
  const auto fill_at = [](const discrete<>& choice, std::uint32_t* out) {
    return refusal([&] { fill({}, choice, out, 1, cpu()); });
  };
  CHECK(fill_at({nullptr, size}, table.data()) == errc::null_pointer);
  CHECK(fill_at({table.data(), size}, &table.back()) == errc::overlapping_arrays);
  CHECK(value_at({}, discrete<>(nullptr, size - 1)) == UINT32_MAX);
  CHECK(value_at({}, discrete<std::int64_t>(nullptr, 0)) == -1);
}
