// Sobol points in very many dimensions. Lesson 07's test_scipy.py holds them all against SciPy's.
#include <curand.h>

#include "shared.hpp"

using namespace course;
using namespace gpurand;

namespace {

void check_widest_fills(Memory memory) {
  constexpr std::size_t dimensions = sobol_max_dimensions, n = 3;
  constexpr position at{1, 2, 0xaaaaaaaa};
  const std::vector<std::uint32_t> table = sobol_table(dimensions);
  const GuardedBuffer<std::uint32_t> copy(memory, table);
  for (const unsigned layout : {sobol_plain, sobol_by_dimension}) {
    std::vector<float> expected(n * dimensions);
    for (unsigned d = 0; d < dimensions; ++d) {
      const sobol_axis axis(table.data(), d, at.seed, at.stream);
      for (unsigned i = 0; i < n; ++i) {
        expected[layout == sobol_by_dimension ? d * n + i : i * dimensions + d] =
            axis.uniform(static_cast<std::uint32_t>(at.index + i));
      }
    }
    const auto fill = [&](float* out, std::size_t) {
      fill_sobol(at, copy.data(), dimensions, sobol_scrambled | layout, out, n, target_of(memory));
    };
    CHECK_PASSES(equal_values(output<float>(memory, n * dimensions, fill), expected));
  }
}

}  // namespace

TEST_CASE("the table of all 21,201 dimensions has its pinned digest") {
  CHECK(digest(sobol_table(21'201)) == 0xef1a02437faabec3);
}

TEST_CASE("the direction numbers equal those of cuRAND's 20,000 dimensions") {
  constexpr unsigned dimensions = 20'000;
  curandDirectionVectors32_t* vectors = nullptr;
  REQUIRE(curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_32_JOEKUO6) == 0);
  std::vector<std::uint32_t> expected;
  for (unsigned d = 0; d < dimensions; ++d) {
    for (const unsigned word : vectors[d]) expected.push_back(gpurand::detail::reversed(word));
  }
  CHECK_PASSES(equal_values(sobol_table(dimensions), expected));
}

TEST_CASE("a fill gives Sobol points in every dimension") { check_widest_fills(Memory::cpu); }
TEST_CASE("GPU: a fill gives Sobol points in every dimension") {
  if (needs_card("starts ten million threads quickly")) return;
  check_widest_fills(Memory::gpu);
}
