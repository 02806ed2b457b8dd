// The CPU back end: each vector unit of this machine, and life beside a program's own OpenMP.
#include <omp.h>

#include <limits>

#include "cpu/wide_integers.hpp"
#include "job.hpp"
#include "subjects.hpp"
#include "testing/testing.hpp"
#include "thread_checks.hpp"
#include "values_at.hpp"

using namespace course;
using gpurand::position;
using gpurand::detail::vector_unit;

namespace {

int openmp_threads() {
  int threads = 0;
#pragma omp parallel reduction(+ : threads)
  ++threads;
  return threads;
}

template <class Check>
void for_each_vector_unit(Check check) {
  for (const auto unit : {vector_unit::baseline, vector_unit::avx2, vector_unit::avx512}) {
    CAPTURE(unit);
    if (unit <= gpurand::detail::widest_vector_unit()) check(unit);
  }
}

template <class Distribution, class T = typename Distribution::value_type>
void check_values(position at, const Distribution& distribution, std::size_t n) {
  const auto expected = values_at(at, distribution, n);
  for_each_vector_unit([&](vector_unit unit) {
    std::vector<T> out(n, std::numeric_limits<T>::lowest());
    gpurand::detail::run_on_cpu<Distribution>({at, distribution, nullptr, out.data(), n}, unit);
    CHECK_PASSES(equal_values(out, expected));
  });
}

// Every 16-bit pattern, and as many floats spread over all exponents.
template <class T, class Word>
void check_dropout(vector_unit unit) {
  using namespace gpurand::detail;
  constexpr std::size_t n = 65'536;
  const position at{5, 6, 3};
  const dropout_map<T> map(0.3f);
  std::vector<T> in(n), out(n), expected(n);
  const auto words = values_at(at, gpurand::bits32(), n);
  for (std::size_t i = 0; i < n; ++i) {
    in[i] = bit_cast<T>(static_cast<Word>(i * 0x10001));
    expected[i] = map.apply(words[i], in[i]);
  }
  const auto is_expected = [&](const std::vector<T>& seen) {
    return std::equal(seen.begin(), seen.end(), expected.begin(),
                      [](T a, T b) { return bit_cast<Word>(a) == bit_cast<Word>(b); });
  };
  run_on_cpu<dropout_map<T>>({at, map, in.data(), out.data(), n}, unit);
  run_on_cpu<dropout_map<T>>({at, map, in.data(), in.data(), n}, unit);
  CHECK(is_expected(out));
  CHECK(is_expected(in));
}

}  // namespace

TEST_CASE("every vector unit gives every distribution's values") {
  for (const Subject& subject : subjects().valid()) {
    CAPTURE(subject.name);
    // Several batches on each side of a carry in the block's number, and cut blocks at the ends.
    const std::size_t n = 2500 * subject.per_block + 2;
    const position at{~std::uint64_t{5}, 6, (std::uint64_t{subject.per_block} << 32) - (n / 2 | 1)};
    const Bits expected = subject.values_at(at, n);
    for_each_vector_unit([&](vector_unit unit) {
      const auto fill = [&](void* out) { subject.fill_with(unit, at, out, n); };
      CHECK_PASSES(equal_values(subject.output(Memory::cpu, n, 1, fill), expected));
    });
  }
}

TEST_CASE("every vector unit gives 64-bit integers, in ranges of every size") {
  using Integers = gpurand::integers<std::int64_t>;
  constexpr std::size_t n = 50'000;
  constexpr std::int64_t lowest = -7, one_word = std::int64_t{1} << 32;
  constexpr std::int64_t small = gpurand::detail::small_range;
  const position at{5, 6, 3};

  // The way for small ranges must meet a block whose last word alone gives a wrong value.
  bool has_carry = false;
  for (std::size_t i = 0; i < n; ++i) {
    const gpurand::block b = gpurand::block_at(at.seed, at.stream, at.index + i);
    has_carry |= Integers(0, small - 1)(b, 0) != Integers(0, small - 1)({0, 0, 0, b.w}, 0);
  }
  REQUIRE(has_carry);

  for (const std::int64_t range : {std::int64_t{1}, small - 1, small, small + 1, one_word - 1,
                                   one_word, one_word + 1, INT64_MAX}) {
    CAPTURE(range);
    check_values(at, Integers(lowest, lowest + range), n);
  }
}

TEST_CASE("every vector unit gives uniforms from 0 to 1, in fills of any length") {
  for (const std::size_t n : {1, 21, 22, 253, 254, 5000}) {
    CAPTURE(n);
    check_values({5, 6, 3}, gpurand::uniform<float>(), n);
  }
}

TEST_CASE("every vector unit gives dropout's values, in place too") {
  for_each_vector_unit(check_dropout<float, std::uint32_t>);
  for_each_vector_unit(check_dropout<gpurand::float16, std::uint16_t>);
  for_each_vector_unit(check_dropout<gpurand::bfloat16, std::uint16_t>);
}

TEST_CASE("in a program with OpenMP, its settings say how many threads a fill has") {
  omp_set_num_threads(3);
  CHECK(threads_at_work(3) == 3);
  std::size_t nested = 0;
#pragma omp parallel reduction(max : nested)
  nested = threads_at_work(1);
  CHECK(nested == 1);
  omp_set_num_threads(1);
  CHECK(threads_at_work(1) == 1);
}

TEST_CASE("after a fill, a child of fork can run an OpenMP loop of its own") {
  omp_set_num_threads(3);
  REQUIRE(fills_rightly());
  // A thread that is still starting may hold a lock of AddressSanitizer, which fork would copy.
  REQUIRE(threads_at_work(3) == 3);
  CHECK(holds_in_child([] { return openmp_threads() == 3; }));
}

TEST_CASE("a child of fork fills after its parent's own use of OpenMP") {
  omp_set_num_threads(3);
  REQUIRE(openmp_threads() == 3);
  CHECK(holds_in_child([] { return fills_rightly() && threads_at_work(3) == 3; }));
}
