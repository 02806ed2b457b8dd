// The C functions for tables, permutations and Sobol points give lesson 06's values.
#include "gpurand/tables.hpp"
#include "targets.hpp"

using namespace course;

namespace {

constexpr gpurand_position at{7, 3, 5};
constexpr std::size_t size = 1001;
constexpr double weights[] = {0, 0, 1, 0, 3, 0};

static_assert(GPURAND_SOBOL_MAX_DIMENSIONS == gpurand::sobol_max_dimensions &&
              GPURAND_SOBOL_WORDS_PER_DIMENSION == gpurand::sobol_words_per_dimension);

template <class T, class Value>
std::vector<T> expected(Value value) {
  std::vector<T> values(size);
  for (std::uint32_t i = 0; i < size; ++i) values[i] = static_cast<T>(value(i));
  return values;
}

template <class T, class Alias, class Poisson, class Draw>
void check_choices(Memory memory, Alias alias, Poisson poisson, Draw draw) {
  std::vector<T> choices(gpurand_alias_table_size(6)), counts(gpurand_poisson_table_size(500));
  REQUIRE_OK(alias(weights, 6, choices.data(), choices.size()));
  REQUIRE_OK(poisson(500, counts.data(), counts.size()));
  CHECK(choices == gpurand::alias_table<T>(weights, 6));
  CHECK(counts == gpurand::poisson_table<T>(500));

  const GuardedBuffer<T> table(memory, counts);
  const auto seen = output<T>(memory, size, [&](T* out, std::size_t n) {
    REQUIRE_OK(draw(at, table.data(), table.size(), out, n, target_of(memory)));
  });
  const gpurand::discrete choice(counts.data(), counts.size());
  CHECK_PASSES(equal_values(seen, expected<T>([&](std::uint32_t i) {
                              return gpurand::value_at({at.seed, at.stream, at.index + i}, choice);
                            })));
}

template <class T, class Function>
void check_permutation(Memory memory, Function function, gpurand_position from, gpurand_target on) {
  const gpurand::permutation order(at.seed, at.stream, 5000);
  const auto seen = output<T>(
      memory, size, [&](T* out, std::size_t n) { REQUIRE_OK(function(from, 5000, out, n, on)); });
  CHECK_PASSES(
      equal_values(seen, expected<T>([&](std::uint32_t i) { return order(at.index + i); })));
}

template <class T, class Function>
void check_sobol(Memory memory, Function function, gpurand_position from, gpurand_target on) {
  constexpr unsigned dimensions = 7, points = size / dimensions;
  std::vector<std::uint32_t> built(std::size_t{GPURAND_SOBOL_WORDS_PER_DIMENSION} * dimensions);
  REQUIRE_OK(gpurand_sobol_table(dimensions, built.data()));
  const GuardedBuffer<std::uint32_t> table(memory, built);
  const auto with = [&](unsigned options) {
    return output<T>(memory, size, [&](T* out, std::size_t) {
      REQUIRE_OK(function(from, table.data(), dimensions, options, out, points, on));
    });
  };
  constexpr std::uint32_t first = at.index;
  CHECK_PASSES(equal_values(with(GPURAND_SOBOL_NORMAL), expected<T>([&](std::uint32_t i) {
                              const gpurand::sobol_axis axis(built.data(), i % dimensions);
                              return axis.normal<T>(first + i / dimensions);
                            })));
  CHECK_PASSES(equal_values(
      with(GPURAND_SOBOL_SCRAMBLED | GPURAND_SOBOL_BY_DIMENSION), expected<T>([&](std::uint32_t i) {
        const gpurand::sobol_axis axis(built.data(), i / points, at.seed, at.stream);
        return axis.uniform<T>(first + i % points);
      })));
}

void check_sequences(Memory memory, gpurand_position from, gpurand_target on) {
  check_permutation<std::uint32_t>(memory, gpurand_permutation_u32, from, on);
  check_permutation<std::int64_t>(memory, gpurand_permutation_i64, from, on);
  check_sobol<float>(memory, gpurand_sobol_f32, from, on);
  check_sobol<double>(memory, gpurand_sobol_f64, from, on);
}

void check_values(Memory memory) {
  check_choices<std::uint32_t>(memory, gpurand_alias_table_u32, gpurand_poisson_table_u32,
                               gpurand_discrete_u32);
  check_choices<std::int64_t>(memory, gpurand_alias_table_i64, gpurand_poisson_table_i64,
                              gpurand_discrete_i64);
  check_sequences(memory, at, target_of(memory));
}

}  // namespace

TEST_ON_BOTH("choices, permutations and Sobol points from C are those from C++", check_values)

TEST_CASE("GPU: permutations and Sobol points take a replayable target's seed and stream") {
  const DeviceArray<gpurand_generator> device_copy(std::vector<gpurand_generator>{{at.seed, 2}});
  check_sequences(Memory::gpu, {0, at.stream - 2, at.index},
                  gpurand_gpu_replayable(nullptr, device_copy.data()));
}

TEST_CASE("a bad table, permutation or set of points returns its status, and writes nothing") {
  const auto left = cpu_output<std::uint32_t>(9, [](std::uint32_t* out, std::size_t n) {
    auto* askew = reinterpret_cast<std::uint32_t*>(reinterpret_cast<char*>(out) + 1);
    CHECK(gpurand_alias_table_size(0) == 0);
    CHECK(gpurand_alias_table_u32(weights, 2, out, 3) == GPURAND_BAD_WEIGHTS);
    CHECK(gpurand_alias_table_u32(weights, 6, out, 6) == GPURAND_BAD_TABLE);
    CHECK(gpurand_alias_table_u32(weights, 6, nullptr, n) == GPURAND_NULL_POINTER);
    CHECK(gpurand_alias_table_u32(weights, 3, askew, 5) == GPURAND_MISALIGNED_POINTER);
    CHECK(gpurand_poisson_table_u32(-1, out, n) == GPURAND_BAD_POISSON);
    CHECK(gpurand_discrete_u32(at, out, 6, out + 6, 1, gpurand_cpu()) == GPURAND_BAD_TABLE);
    CHECK(gpurand_permutation_u32(at, n, out, n, gpurand_cpu()) == GPURAND_BAD_PERMUTATION);
    CHECK(gpurand_sobol_table(21202, out) == GPURAND_BAD_SOBOL);
  });
  CHECK(left == std::vector<std::uint32_t>(9, UINT32_MAX));  // the poison
}
