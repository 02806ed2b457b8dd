#include "gpurand/weights.hpp"

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "shared.hpp"

using namespace course;
using namespace gpurand;

namespace {

using Reals = std::vector<double>;
using Integers = std::vector<std::int64_t>;

constexpr double below_one = 1 - 0x1p-53;

template <class Distribution>
Reals drawn(std::uint64_t stream, Distribution distribution, std::size_t n) {
  Reals values(n);
  for (std::size_t i = 0; i < n; ++i) values[i] = value_at({7, stream, i}, distribution);
  return values;
}

// A quarter are 0, and the others spread over several powers of ten. No row is all 0.
std::vector<float> uneven_weights(std::size_t rows, std::size_t items) {
  std::vector<float> weights;
  for (const double u : drawn(0, uniform<double>(), rows * items)) {
    weights.push_back(u < 0.25 ? 0 : static_cast<float>(std::pow(u, 10)));
  }
  for (std::size_t row = 0; row < rows; ++row) weights[row * items + row % items] += 1.5f;
  return weights;
}

// What call(in, out) writes, which must be the same in place.
template <class Call>
Integers result_of(Memory memory, const Reals& numbers, Call call) {
  const GuardedBuffer<double> in(memory, numbers);
  const auto apart = output<std::int64_t>(
      memory, numbers.size(), [&](std::int64_t* out, std::size_t) { call(in.data(), out); });
  call(in.data(), reinterpret_cast<std::int64_t*>(in.data()));
  Integers in_place(numbers.size());
  std::memcpy(in_place.data(), in.values().data(), in.bytes());
  CHECK_PASSES(equal_values(in_place, apart));
  return in_place;
}

template <class W = double>
Integers picks(Memory memory, const std::vector<W>& weights, const Reals& uniforms,
               std::size_t rows = 1) {
  const GuardedBuffer<W> given(memory, weights);
  return result_of(memory, uniforms, [&](const double* in, std::int64_t* out) {
    pick_by_weight(given.data(), rows, weights.size() / rows, in, out, uniforms.size() / rows,
                   target_of(memory));
  });
}

template <class W = double>
Integers keys(Memory memory, const std::vector<W>& weights, const Reals& exponentials) {
  const GuardedBuffer<W> given(memory, weights);
  return result_of(memory, exponentials, [&](const double* in, std::int64_t* out) {
    race_by_weight(given.data(), in, out, weights.size(), target_of(memory));
  });
}

// The stream format's rule, step by step.
Integers picks_by_the_rule(const Reals& weights, const Reals& uniforms, std::size_t rows) {
  const std::size_t items = weights.size() / rows, draws = uniforms.size() / rows;
  const int bits = static_cast<int>(std::ceil(std::log2(items)));
  Integers picked;
  for (std::size_t row = 0; row < rows; ++row) {
    const double* own = &weights[row * items];
    const int scale = 62 - bits - std::ilogb(*std::max_element(own, own + items));
    std::vector<std::uint64_t> sums(items);
    for (std::size_t i = 0; i < items; ++i) {
      sums[i] = (i > 0 ? sums[i - 1] : 0) + static_cast<std::uint64_t>(std::ldexp(own[i], scale));
    }
    for (std::size_t j = 0; j < draws; ++j) {
      const auto point =
          static_cast<__uint128_t>(std::ldexp(uniforms[row * draws + j], 64)) * sums.back() >> 64;
      picked.push_back(std::upper_bound(sums.begin(), sums.end(), point) - sums.begin());
    }
  }
  return picked;
}

void check_pinned(Memory memory) {
  // [first]
  const Reals weights{1, 0, 2, 5};
  CHECK(picks(memory, weights, {0, 0.124, 0.125, 0.374, 0.375}) == Integers{0, 0, 2, 2, 3});
  CHECK(keys(memory, weights, {0.5, 0.1, 3, 0.7}) ==
        Integers{0x3ffc000000000000, INT64_MAX, 0x4002000000000000, 0x3ff47ae147ae147a});
  // [/first]
  CHECK(picks(memory, {0x1p-61, 1}, {0}) == Integers{0});  // the least weight that has a share
  CHECK(picks(memory, {0x1p-62, 1}, {0}) == Integers{1});
  CHECK(picks(memory, {0x1p-61, 1, 0}, {0}) == Integers{1});
  constexpr double tiny = DBL_TRUE_MIN, huge = DBL_MAX;
  CHECK(keys(memory, {tiny, huge, 3 * tiny, huge}, {huge, tiny, 1, 1}) ==
        Integers{0x60c7ffffffffffff, 0x1f38000000000000, 0x50c1555555555555, 0x3000000000000000});
}

void check_shapes(Memory memory) {
  struct Shape {
    std::size_t rows, items, draws;
  };
  std::vector<Shape> shapes{{1, 1, 1},    {3, 1, 20},     {700, 2, 1},     {40, 64, 16},
                            {5, 64, 17},  {300, 65, 1},   {3, 500, 7},     {2, 7, 5000},
                            {2, 4096, 3}, {1, 4097, 900}, {1, 140'001, 40}};
  if (memory == Memory::cpu || !practice::active) {  // the GPU's grid goes round more than once
    shapes.insert(shapes.end(), {{70'000, 65, 2}, {3, 1000, 100'000}, {1, 3'000'001, 500}});
  }
  for (const Shape shape : shapes) {
    CAPTURE(shape.items);
    CAPTURE(shape.draws);
    const std::vector<float> floats = uneven_weights(shape.rows, shape.items);
    const Reals doubles(floats.begin(), floats.end());
    Reals uniforms = drawn(1, uniform<double>(), shape.rows * shape.draws);
    uniforms.front() = 0;
    uniforms.back() = below_one;
    const Integers expected = picks_by_the_rule(doubles, uniforms, shape.rows);
    CHECK_PASSES(equal_values(picks(memory, floats, uniforms, shape.rows), expected));
    CHECK_PASSES(equal_values(picks(memory, doubles, uniforms, shape.rows), expected));
  }
}

template <class W>
void check_edges(Memory memory, std::size_t items) {
  CAPTURE(items);
  using limits = std::numeric_limits<W>;
  const auto last = static_cast<std::int64_t>(items) - 2;
  const auto between_zeros = [&](W first_weight, W last_weight) {
    std::vector<W> weights(items, -W{0});
    weights[1] = first_weight;
    weights[last] = last_weight;
    return weights;
  };
  for (const W unit : {limits::denorm_min(), limits::min() / 2, W{1}, W{0x1p126}}) {
    CHECK(picks(memory, between_zeros(unit, 3 * unit),
                {-0.0, 0, 0.25 - 0x1p-53, 0.25, below_one}) == Integers{1, 1, 1, last, last});
  }
  CHECK(picks(memory, std::vector<W>(items, limits::max()), {0, below_one}) ==
        Integers{0, last + 1});
  CHECK(picks(memory, between_zeros(1, 1), {1, -DBL_TRUE_MIN, NAN, 0.5, INFINITY}) ==
        Integers{-1, -1, -1, last, -1});
  CHECK(picks(memory, between_zeros(0, 0), {0, 0.5}) == Integers{-1, -1});
  for (const W bad : {-limits::denorm_min(), limits::infinity(), limits::quiet_NaN()}) {
    std::vector<W> weights(3 * items, 1);
    weights[2 * items - 1] = bad;
    CHECK(picks(memory, weights, Reals(6, 0), 3) == Integers{0, 0, -1, -1, 0, 0});
    CHECK(keys<W>(memory, {-W{0}, bad, 1, 1, 1}, {1, 1, bad, 0, -0.0}) ==
          Integers{INT64_MAX, INT64_MIN, INT64_MIN, 0, 0});
  }
}

void check_edges(Memory memory) {
  for (const std::size_t items : {5, 1000}) {
    check_edges<float>(memory, items);
    check_edges<double>(memory, items);
  }
}

void check_race(Memory memory) {
  constexpr std::size_t n = 4500;
  std::vector<float> floats;  // from the least subnormal to the top of the range
  for (const double exponent : drawn(2, uniform<double>(-149, 127.9), n)) {
    floats.push_back(static_cast<float>(std::exp2(exponent)));
  }
  const Reals doubles(floats.begin(), floats.end());
  const Reals exponentials = drawn(3, exponential<double>(), n);
  const Integers seen = keys(memory, floats, exponentials);
  CHECK_PASSES(equal_values(seen, keys(Memory::cpu, doubles, exponentials)));
  CHECK_PASSES(equal_values(seen, keys(memory, doubles, exponentials)));
  const auto order_by = [](auto time) {
    Integers order(n);
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return time(a) < time(b); });
    return order;
  };
  CHECK_PASSES(equal_values(order_by([&](auto i) { return seen[i]; }),
                            order_by([&](auto i) { return exponentials[i] / doubles[i]; })));
}

void check_refusals(Memory memory) {
  const GuardedBuffer<double> given(memory, Reals(16, 0.5));
  const double* in = given.data();
  const auto left = output<std::int64_t>(memory, 8, [&](std::int64_t* out, std::size_t) {
    // Both calls must answer alike, where there are as many draws as items.
    const auto refused = [&](const double* weights, std::size_t rows, std::size_t items,
                             const double* numbers, std::int64_t* to, target on) {
      const errc code = refusal([&] { race_by_weight(weights, numbers, to, rows * items, on); });
      CHECK(refusal([&] { pick_by_weight(weights, rows, items, numbers, to, items, on); }) == code);
      return code;
    };
    const target on = target_of(memory);
    const auto* in_out = reinterpret_cast<const double*>(out);
    const auto* askew = reinterpret_cast<const double*>(reinterpret_cast<const char*>(in) + 4);
    CHECK(refused(nullptr, 2, 2, in, out, on) == errc::null_pointer);
    CHECK(refused(in, 2, 2, nullptr, out, on) == errc::null_pointer);
    CHECK(refused(in, 2, 2, in, nullptr, on) == errc::null_pointer);
    CHECK(refused(askew, 2, 2, in, out, on) == errc::misaligned_pointer);
    CHECK(refused(in_out, 2, 2, in, out, on) == errc::overlapping_arrays);
    CHECK(refused(in, 2, 2, in_out + 3, out, on) == errc::overlapping_arrays);
    CHECK(refused(in, SIZE_MAX / 2, 2, in, out, on) == errc::index_overflow);
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): that is the mistake
    CHECK(refused(in, 2, 2, in, out, target{}) == errc::bad_target);
    CHECK(refused(nullptr, 0, 2, nullptr, nullptr, on) == errc::ok);
    CHECK(refused(nullptr, 2, 0, nullptr, nullptr, on) == errc::ok);
    for (const std::size_t items : {std::size_t{0}, (std::size_t{1} << 31) + 1}) {
      CHECK(refusal([&] { pick_by_weight(in, 1, items, in, out, 1, on); }) == errc::bad_weights);
    }
    CHECK(refusal([&] { pick_by_weight(in, SIZE_MAX / 2 + 2, 2, in, out, 2, on); }) ==
          errc::index_overflow);
    CHECK(refusal([&] { pick_by_weight(in, 2, 2, in, out, SIZE_MAX / 2 + 2, on); }) ==
          errc::index_overflow);
  });
  CHECK(left == Integers(8, -1));  // the poison
}

}  // namespace

TEST_CASE("picks come in proportion to their weights") {
  constexpr std::size_t n = 100'000;
  const auto follow_the_law = [&](const Reals& uniforms) {
    const Integers items = picks(Memory::cpu, {1, 0, 2, 5}, uniforms);
    const auto share = [&](int item, double p) {
      return share_matches(std::count(items.begin(), items.end(), item), n, p);
    };
    return all_of({share(0, 0.125), share(1, 0), share(2, 0.25), share(3, 0.625)}, "all match");
  };
  CHECK_PASSES(follow_the_law(drawn(4, uniform<double>(), n)));
  CHECK_REJECTS(follow_the_law(drawn(4, uniform<double>(0, 0.95), n)));
}

TEST_CASE("a race draws each next item in proportion to the weights that are left") {
  constexpr std::size_t rows = 50'000;
  Reals weights;
  for (std::size_t row = 0; row < rows; ++row) weights.insert(weights.end(), {1, 2, 5});
  const auto follows_the_law = [&](const Reals& times) {
    const Integers all = keys(Memory::cpu, weights, times);
    const auto share = [&](int first, int second) {
      std::uint64_t hits = 0;
      for (const std::int64_t* own = all.data(); own < all.data() + all.size(); own += 3) {
        hits += own[first] < own[second] && own[second] < own[3 - first - second];
      }
      return share_matches(hits, rows, weights[first] / 8 * weights[second] / (8 - weights[first]));
    };
    return all_of({share(0, 1), share(0, 2), share(1, 0), share(1, 2), share(2, 0), share(2, 1)},
                  "all match");
  };
  CHECK_PASSES(follows_the_law(drawn(5, exponential<double>(), 3 * rows)));
  CHECK_REJECTS(follows_the_law(drawn(5, uniform<double>(), 3 * rows)));
}

TEST_CASE("choices by weight have their pinned values") { check_pinned(Memory::cpu); }
TEST_CASE("GPU: choices by weight have their pinned values") { check_pinned(Memory::gpu); }

TEST_CASE("picks of every shape follow the stream format") { check_shapes(Memory::cpu); }
TEST_CASE("GPU: picks of every shape follow the stream format") { check_shapes(Memory::gpu); }

TEST_CASE("extreme weights work, and bad ones are marked") { check_edges(Memory::cpu); }
TEST_CASE("GPU: extreme weights work, and bad ones are marked") { check_edges(Memory::gpu); }

TEST_CASE("a race's keys are ordered like the quotients") { check_race(Memory::cpu); }
TEST_CASE("GPU: a race's keys are the CPU's") { check_race(Memory::gpu); }

TEST_CASE("a bad choice by weight is refused") { check_refusals(Memory::cpu); }
TEST_CASE("GPU: a bad choice by weight is refused") { check_refusals(Memory::gpu); }
