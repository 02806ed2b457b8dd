// What is particular to arrays of parameters. fill_test.cpp checks their values.
#include "checks.hpp"
#include "gpurand/rows.hpp"
#include "testing/testing.hpp"
#include "values_at.hpp"

using namespace course;
using namespace gpurand;

namespace {

constexpr position at{1, 2, 3};

target target_of(Memory memory) { return memory == Memory::gpu ? gpurand::gpu() : cpu(); }

template <class Distribution>
errc outcome(const per_element<Distribution>& each, typename Distribution::value_type* out,
             std::size_t n, target on) {
  try {
    fill(at, each, out, n, on);
    return errc::ok;
  } catch (const error& failure) {
    return failure.code();
  }
}

void check_refusals(Memory memory) {
  const target on = target_of(memory);
  const GuardedBuffer<float> ones(memory, std::vector<float>(8, 1)), out(memory, 8);
  const float *array = ones.data(), *null = nullptr;
  const auto* askew = reinterpret_cast<const float*>(reinterpret_cast<const char*>(array) + 1);
  using Normal = per_element<normal<float>>;
  CHECK(outcome(Normal(array, -1), out.data(), 8, on) == errc::bad_normal);
  CHECK(outcome(Normal(NAN, array), out.data(), 8, on) == errc::bad_normal);
  CHECK(outcome(Normal(0, -1), out.data(), 8, on) == errc::bad_normal);
  CHECK(outcome(per_element<uniform<float>>(array, INFINITY), out.data(), 8, on) ==
        errc::bad_interval);
  CHECK(outcome(Normal(null, 1), out.data(), 8, on) == errc::null_pointer);
  CHECK(outcome(Normal(askew, 1), out.data(), 4, on) == errc::misaligned_pointer);
  CHECK(outcome(Normal(out.data() + 3, 1), out.data(), 4, on) == errc::overlapping_arrays);
  CHECK(outcome(Normal(0, out.data()), out.data() + 3, 4, on) == errc::overlapping_arrays);
  CHECK(outcome(per_element<normal<float16>>(out.data(), 1), reinterpret_cast<float16*>(out.data()),
                4, on) == errc::overlapping_arrays);
  const parameter<float> in_out(out.data());
  CHECK(outcome(Normal(in_out.broadcast(2), 1), out.data(), 4, on) == errc::overlapping_arrays);
  CHECK(outcome(Normal(in_out.broadcast(4, 2), 1), out.data(), 4, on) == errc::overlapping_arrays);
  CHECK(outcome(Normal(in_out.broadcast(0), 1), out.data(), 4, on) == errc::bad_parameter);
  CHECK(outcome(Normal(in_out.broadcast(2, 0), 1), out.data(), 4, on) == errc::bad_parameter);
  CHECK(outcome(Normal(null, 1), nullptr, 0, on) == errc::ok);
  for (const float value : out.values()) CHECK(course::detail::is_poison(value));
}

void check_in_place(Memory memory) {
  constexpr std::size_t n = 70'001;
  const GuardedBuffer<float> values(memory, std::vector<float>(n, 5));
  fill(at, per_element<normal<float>>(values.data(), 2), values.data(), n, target_of(memory));
  CHECK_PASSES(equal_values(values.values(), values_at(at, normal<float>(5, 2), n)));
}

// In an array of 50 x 3 x 701, the means go with the middle axis, and the deviations with the last.
void check_broadcast(Memory memory) {
  constexpr std::size_t rows = 3, columns = 701, n = 50 * rows * columns;
  const std::vector<float> means{-5, 0, 5}, deviations = values_at(at, uniform<float>(), columns);
  const GuardedBuffer<float> by_row(memory, means), by_column(memory, deviations), out(memory, n);
  std::vector<float> expected(n);
  for (std::size_t i = 0; i < n; ++i) {
    const normal<float> law(means[i / columns % rows], deviations[i % columns]);
    expected[i] = value_at({at.seed, at.stream, at.index + i}, law);
  }
  const per_element<normal<float>> each(parameter<float>(by_row.data()).broadcast(rows, columns),
                                        parameter<float>(by_column.data()).broadcast(columns));
  fill(at, each, out.data(), n, target_of(memory));
  CHECK_PASSES(equal_values(out.values(), expected));

  const GuardedBuffer<float> in_rows(memory, n);
  fill_rows(at, each, in_rows.data(), row_list::evenly(n / 5, 5, 5), target_of(memory));
  CHECK_PASSES(equal_values(in_rows.values(), expected));
}

void check_floats_for_doubles(Memory memory) {
  const GuardedBuffer<float> means(memory, std::vector<float>(101, 30.1f));
  const GuardedBuffer<std::uint32_t> counts(memory, 100);
  const float* between_two_doubles = means.data() + 1;
  fill(at, per_element<poisson<>>(between_two_doubles), counts.data(), 100, target_of(memory));
  CHECK_PASSES(equal_values(counts.values(), values_at(at, poisson<>(double{30.1f}), 100)));
}

void check_bad_elements(Memory memory) {
  const GuardedBuffer<double> numbers(memory, {-1, 1, NAN, INFINITY}), reals(memory, 4);
  fill(at, per_element<normal<double>>(0, numbers.data()), reals.data(), 4, target_of(memory));
  for (std::size_t i = 0; i < 4; ++i) CHECK(std::isnan(reals.values()[i]) == (i != 1));

  const GuardedBuffer<std::uint8_t> flags(memory, 4);
  fill(at, per_element<bernoulli>(numbers.data()), flags.data(), 4, target_of(memory));
  CHECK_PASSES(equal_values(flags.values(), {0, 1, 0, 1}));

  const GuardedBuffer<float> tops(memory, {2, 1}), points(memory, 2);
  fill(at, per_element<uniform<float>>(2, tops.data()), points.data(), 2, target_of(memory));
  CHECK(points.values()[0] == 2);  // as in a kernel
  CHECK(std::isnan(points.values()[1]));

  const GuardedBuffer<int> highs(memory, {-5, 7, 8}), picks(memory, 3);
  fill(at, per_element<integers<int>>(7, highs.data(), false), picks.data(), 3, target_of(memory));
  CHECK_PASSES(equal_values(picks.values(), {7, 7, 7}));
}

// No round number suits it.
struct needs_open_p : gpurand::detail::distribution<std::uint32_t, 4> {
  using parameters = gpurand::detail::types<double>;
  static constexpr const char* limits = "p must lie inside (0, 1)";
  explicit needs_open_p(double given) : p(given) {}
  errc check() const { return p > 0 && p < 1 ? errc::ok : errc::bad_parameter; }
  double p;
};

}  // namespace

TEST_CASE("a bad number or pointer beside an array is refused") { check_refusals(Memory::cpu); }
TEST_CASE("GPU: a bad number or pointer beside an array is refused") {
  check_refusals(Memory::gpu);
}

TEST_CASE("an array of parameters may be the output") { check_in_place(Memory::cpu); }
TEST_CASE("GPU: an array of parameters may be the output") { check_in_place(Memory::gpu); }

TEST_CASE("a broadcast array gives each element its own number") { check_broadcast(Memory::cpu); }
TEST_CASE("GPU: a broadcast array gives each element its own number") {
  check_broadcast(Memory::gpu);
}

TEST_CASE("floats may stand in for doubles") { check_floats_for_doubles(Memory::cpu); }
TEST_CASE("GPU: floats may stand in for doubles") { check_floats_for_doubles(Memory::gpu); }

TEST_CASE("a bad element gives NaN or the documented integer") { check_bad_elements(Memory::cpu); }
TEST_CASE("GPU: a bad element gives NaN or the documented integer") {
  check_bad_elements(Memory::gpu);
}

TEST_CASE("a number passes wherever some array would suit it") {
  const float array = 0;
  float out = 0;
  float16 narrow{};
  for (const float bound : {-3e38f, -5.f, 0.f, 1.f, 5.f, 3e38f}) {
    CHECK(outcome(per_element<uniform<float>>(bound, &array), &out, 1, cpu()) == errc::ok);
    CHECK(outcome(per_element<uniform<float>>(&array, bound), &out, 1, cpu()) == errc::ok);
  }
  for (const float bound : {-65'000.f, -5.f, 0.f, 5.f, 65'000.f}) {
    CHECK(outcome(per_element<uniform<float16>>(bound, &array), &narrow, 1, cpu()) == errc::ok);
    CHECK(outcome(per_element<uniform<float16>>(&array, bound), &narrow, 1, cpu()) == errc::ok);
  }
}

TEST_CASE("an array passes for a new distribution that needs 0 < p < 1") {
  const double p = 0.25;
  CHECK(per_element<needs_open_p>(&p).check() == errc::ok);
  CHECK(per_element<needs_open_p>(1.0).check() == errc::bad_parameter);
}

TEST_CASE("a new distribution is refused in its own words") {
  using gpurand::detail::require_valid;
  const char* message = "a parameter is out of range: p must lie inside (0, 1)";
  CHECK_THROWS_WITH_AS(require_valid(needs_open_p(1)), message, error);
  CHECK_THROWS_WITH_AS(require_valid(per_element<needs_open_p>(1.0)), message, error);
}

TEST_CASE("GPU: an array of parameters in host memory is treated as an output there is") {
  const std::vector<float> means(8);
  const GuardedBuffer<float> out(Memory::gpu, 8);
  const bool is_reached = course::gpu().properties.pageableMemoryAccess != 0;
  CHECK(outcome(per_element<normal<float>>(means.data(), 1), out.data(), 8, gpurand::gpu()) ==
        (is_reached ? errc::ok : errc::host_memory));
  CHECK(all_written(out.values()).passed() == is_reached);
}
