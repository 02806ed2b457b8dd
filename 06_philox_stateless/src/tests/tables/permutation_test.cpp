#include <algorithm>
#include <map>
#include <numeric>

#include "sequences.hpp"
#include "shared.hpp"

using namespace course;
using namespace gpurand;

namespace {

constexpr std::uint64_t carry = std::uint64_t{1} << 32;

template <class T = std::uint32_t>
std::vector<T> elements(position at, std::uint64_t size, std::size_t n) {
  const permutation order(at.seed, at.stream, size);
  std::vector<T> values(n);
  for (T& value : values) value = static_cast<T>(order(at.index++));
  return values;
}

template <class T = std::uint32_t>
std::vector<T> filled(Memory memory, position at, std::uint64_t size, std::size_t n) {
  const auto fill = [&](T* out, std::size_t) {
    fill_permutation(at, size, out, n, target_of(memory));
  };
  return output<T>(memory, n, fill, 1);
}

// Sorts by swaps, and counts them.
bool is_odd(std::vector<std::uint32_t> order) {
  bool odd = false;
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    for (; order[i] != i; odd = !odd) std::swap(order[i], order[order[i]]);
  }
  return odd;
}

// The largest distance of an order's count from 10,000, among the 120 orders of five items.
template <class Shuffle>
int worst_of_120_orders(Shuffle shuffle) {
  std::map<std::uint32_t, int> counts;
  for (std::uint64_t seed = 0; seed < 1'200'000; ++seed) {
    const std::vector<std::uint32_t> order = shuffle(seed);
    ++counts[std::accumulate(order.begin(), order.end(), 0u,
                             [](std::uint32_t code, std::uint32_t i) { return 5 * code + i; })];
  }
  int worst = counts.size() == 120 ? 0 : 10'000;
  for (const auto& [order, count] : counts) worst = std::max(worst, std::abs(count - 10'000));
  return worst;
}

void check_fills(Memory memory) {
  for (const std::uint64_t size : {1, 2, 5, 64, 65, 1000, 1'100'009}) {
    CAPTURE(size);
    const auto whole = elements({5, 6, 0}, size, size);
    CHECK_PASSES(equal_values(filled(memory, {5, 6, 0}, size, size), whole));
    const std::size_t first = size / 3;
    CHECK_PASSES(equal_values(filled<std::int64_t>(memory, {5, 6, first}, size, size - first),
                              {whole.data() + first, whole.data() + size}));
  }
  const position end{5, 6, carry - 999};
  CHECK_PASSES(equal_values(filled(memory, end, carry, 999), elements(end, carry, 999)));
  for (const std::uint64_t size : {carry + 1000, permutation::max_size}) {
    CHECK_PASSES(equal_values(filled<std::int64_t>(memory, end, size, 1999),
                              elements<std::int64_t>(end, size, 1999)));
  }
}

void check_refusals(Memory memory) {
  const target on = target_of(memory);
  const auto left = output<std::int64_t>(memory, 8, [&](std::int64_t* out, std::size_t n) {
    const auto refused = [&](std::uint64_t index, std::uint64_t size, auto* to, std::size_t count) {
      return refusal([&] { fill_permutation({1, 2, index}, size, to, count, on); });
    };
    std::int64_t* nowhere = nullptr;
    CHECK(refused(0, 7, out, n) == errc::bad_permutation);
    CHECK(refused(3, 10, out, n) == errc::bad_permutation);
    CHECK(refused(UINT64_MAX, 10, out, n) == errc::bad_permutation);
    CHECK(refused(0, permutation::max_size + 1, out, n) == errc::bad_permutation);
    CHECK(refused(0, carry + 1, reinterpret_cast<std::uint32_t*>(out), n) == errc::bad_permutation);
    CHECK(refused(0, 10, nowhere, n) == errc::null_pointer);
    CHECK(refused(0, 0, nowhere, 0) == errc::ok);
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): that is the mistake
    CHECK(refusal([&] { fill_permutation({}, 10, out, n, target{}); }) == errc::bad_target);
  });
  CHECK(left == std::vector<std::int64_t>(8, -1));  // the poison
}

}  // namespace

TEST_CASE("permutations have their pinned values") {
  // [first]
  CHECK(elements({1, 2, 0}, 10, 10) == std::vector<std::uint32_t>{3, 7, 4, 5, 2, 1, 0, 8, 6, 9});
  CHECK(permutation(1, 2, 1'000'000'000'000)(0) == 774'583'748'404);
  // [/first]
  std::vector<std::uint64_t> digests;
  for (std::uint64_t size = 1; size <= permutation::max_size / 3; size = size * 3 / 2 + 1) {
    const std::size_t n = std::min<std::uint64_t>(size, 500);
    digests.push_back(digest(elements<std::int64_t>({~carry, carry + 1, size - n}, size, n)));
  }
  CHECK(digest(digests) == 0x0b01380ec34eceb4);
}

TEST_CASE("a permutation of any size holds each number once") {
  std::vector<std::uint32_t> sizes(300);
  std::iota(sizes.begin(), sizes.end(), 1);
  sizes.insert(sizes.end(), {4095, 4096, 4097, 65'536, 65'537, 131'073});
  for (const std::uint32_t size : sizes) {
    std::vector<std::uint32_t> order = elements({size, 0, 0}, size, size), numbers(size);
    std::iota(numbers.begin(), numbers.end(), 0);
    std::sort(order.begin(), order.end());
    CHECK_PASSES(equal_values(order, numbers));
  }
}

TEST_CASE("an element that a permutation lacks has all bits set") {
  CHECK(permutation(1, 2, 5)(5) == UINT64_MAX);
  CHECK(permutation(1, 2, 0)(0) == UINT64_MAX);
  CHECK(permutation(1, 2, UINT64_MAX)(0) == UINT64_MAX);
}

TEST_CASE("1,200,000 shuffles of five items give each order 10,000 times, within 450") {
  CHECK(worst_of_120_orders([](std::uint64_t seed) { return elements({seed}, 5, 5); }) <= 450);
  const auto swap_with_any = [](std::uint64_t seed) {
    std::vector<std::uint32_t> order{0, 1, 2, 3, 4};
    for (unsigned i = 0; i < 5; ++i) std::swap(order[i], order[value_at({seed, 0, i}, below(5))]);
    return order;
  };
  CHECK(worst_of_120_orders(swap_with_any) > 450);
}

TEST_CASE("half of all permutations are odd") {
  for (const std::size_t size : {2, 3, 64, 81, 256, 1024}) {
    CAPTURE(size);
    std::uint64_t odd = 0;
    for (std::uint64_t stream = 0; stream < 1000; ++stream) {
      odd += is_odd(filled(Memory::cpu, {1, stream, 0}, size, size));
    }
    CHECK_PASSES(share_matches(odd, 1000, 0.5));
  }
}

// With too few rounds, two numbers of one row stay together too often. Six rounds fail this.
TEST_CASE("neighbours land in one row of the grid no more often than any two numbers") {
  constexpr std::uint64_t seeds = 1'000'000;
  std::uint64_t together = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const permutation order(seed, 0, 64);
    together += order(0) / 8 == order(1) / 8;
  }
  CHECK_PASSES(share_matches(together, seeds, 7.0 / 63));
}

TEST_CASE("a short sample of a large permutation looks like independent uniforms") {
  for (const std::uint64_t size : {std::uint64_t{100'000'000}, carry + 1, permutation::max_size}) {
    CAPTURE(size);
    std::vector<double> whole, lowest;
    for (const std::int64_t value : filled<std::int64_t>(Memory::cpu, {1, 2, 0}, size, 200'000)) {
      whole.push_back(static_cast<double>(value) / static_cast<double>(size));
      lowest.push_back(static_cast<double>(value % 1'000'000) / 1e6);
    }
    CHECK_PASSES(looks_uniform(whole));
    CHECK_PASSES(looks_uniform(lowest));
  }
}

TEST_CASE("every vector unit gives a permutation's elements") {
  for_each_vector_unit([](gpurand::detail::vector_unit unit) {
    const auto fill = [&](std::uint32_t* out, std::size_t n) {
      run_on_cpu(gpurand::detail::permutation_job<std::uint32_t>{{5, 6, 7}, 4100, out, n}, unit);
    };
    CHECK_PASSES(
        equal_values(cpu_output<std::uint32_t>(4001, fill), elements({5, 6, 7}, 4100, 4001)));
  });
}

TEST_CASE("a fill gives any part of a permutation") { check_fills(Memory::cpu); }
TEST_CASE("GPU: a fill gives any part of a permutation") { check_fills(Memory::gpu); }

TEST_CASE("a bad permutation is refused") { check_refusals(Memory::cpu); }
TEST_CASE("GPU: a bad permutation is refused") { check_refusals(Memory::gpu); }
