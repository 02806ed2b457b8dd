// The tiles for a mean of 0 and a deviation of 1 must give the bits of the general distributions.
#include "gpu/standard.hpp"

#include "gpurand/fill.hpp"
#include "testing/testing.hpp"
#include "values_at.hpp"

using namespace course;
using namespace gpurand;
using gpurand::detail::standard_log_normal, gpurand::detail::standard_normal;

TEST_CASE("the standard normal and log-normal have the general ones' bits, zeros included") {
  constexpr uint32_t edges[] = {0, 1, 0x400000, 0x7fffff, 0x80000000, 0x80400000, 0xffffffff};
  std::vector<float> found, expected;
  for (const uint32_t radius_word : edges) {
    for (const uint32_t angle_word : edges) {
      const block b{radius_word, angle_word, 0, 0};
      for (const unsigned slot : {0, 1}) {
        found.insert(found.end(), {standard_normal{}(b, slot), standard_log_normal{}(b, slot)});
        expected.insert(expected.end(), {normal<>()(b, slot), log_normal<>()(b, slot)});
      }
    }
  }
  CHECK_PASSES(equal_values(found, expected));
}

TEST_CASE("no other parameters count as standard") {
  CHECK(normal<>().is_standard());
  for (const normal<> other : {normal<>(-0.0f, 1), normal<>(1e-45f, 1), normal<>(0, 1.0000001f)}) {
    CHECK_FALSE(other.is_standard());
  }
}

TEST_CASE_TEMPLATE("GPU: a large standard fill gives value_at's values: ", Distribution, normal<>,
                   log_normal<>) {
  constexpr std::size_t size = 1'050'007;  // a launch needs 64 tiles to use any
  const position at{5, 6, 0};
  const std::vector<float> expected = values_at(at, Distribution(), size);
  const auto fill_array = [&](float* out, std::size_t n) {
    fill(at, Distribution(), out, n, gpurand::gpu());
  };
  for (const std::size_t offset : {0, 1}) {  // for aligned tiles, and for shifted ones
    CHECK_PASSES(equal_values(gpu_output<float>(size, fill_array, offset), expected));
  }
}
