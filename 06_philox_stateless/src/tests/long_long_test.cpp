// CUDA programs write long long, which on Linux is another type than int64_t.
#include "gpurand/tables.hpp"
#include "testing/testing.hpp"
#include "values_at.hpp"

using namespace course;
using namespace gpurand;

namespace {

constexpr position at{1, 2, 3};
constexpr std::size_t n = 101;

template <class T, class Distribution, class Usual>
void check_fill(Memory memory, const Distribution& distribution, const Usual& usual) {
  const GuardedBuffer<T> out(memory, n);
  fill(at, distribution, out.data(), n, memory == Memory::gpu ? gpurand::gpu() : cpu());
  const auto expected = values_at(at, usual, n);
  CHECK_PASSES(equal_values(out.values(), std::vector<T>(expected.begin(), expected.end())));
}

void check_fills(Memory memory) {
  using Long = long long;
  using Unsigned = unsigned long long;
  const integers<std::int64_t> usual(-5, 1ll << 40);
  check_fill<Unsigned>(memory, bits64(), bits64());
  check_fill<Long>(memory, usual, usual);
  check_fill<Long>(memory, integers<Long>(-5, 1ll << 40), usual);
  check_fill<std::int64_t>(memory, integers<Long>(-5, 1ll << 40), usual);
  check_fill<Unsigned>(memory, integers<Unsigned>(5, ~0ull), integers<std::uint64_t>(5, ~0ull));
  check_fill<Long>(memory, poisson<Long>(30), poisson<>(30));
  check_fill<Long>(memory, binomial<Long>(99, 0.3), binomial<>(99, 0.3));

  const GuardedBuffer<Long> lows(memory, std::vector<Long>(n, -5));
  check_fill<Long>(memory, per_element<integers<Long>>(lows.data(), 1ll << 40, false), usual);
  check_fill<Long>(memory, per_element<integers<std::int64_t>>(lows.data(), 1ll << 40, false),
                   usual);

  const std::vector<std::int64_t> table = poisson_table<std::int64_t>(30);
  const GuardedBuffer<Long> long_table(memory, poisson_table<Long>(30));
  check_fill<Long>(memory, discrete(long_table.data(), table.size()),
                   discrete(table.data(), table.size()));
}

}  // namespace

TEST_CASE("long long serves wherever int64_t does") {
  check_fills(Memory::cpu);
  long long order[5];
  fill_permutation({1, 2, 0}, 5, order, 5, cpu());
  for (unsigned i = 0; i < 5; ++i) CHECK(order[i] == permutation(1, 2, 5)(i));
}
TEST_CASE("GPU: long long serves wherever int64_t does") { check_fills(Memory::gpu); }
