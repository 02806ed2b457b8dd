// The two kernels that combine values by hand.
#include "application/largest.hpp"

#include <stdexcept>
#include <vector>

#include "cuda_check.hpp"
#include "testing/testing.hpp"

using namespace curand_host;

// The values are negative, so a spare thread that brought 0 would win. Larger ones lie past n.
TEST_CASE("GPU: a tree and shuffles find the largest value, wherever it lies") {
  for (const std::size_t n : {1, 31, 33, 256, 300}) {
    for (std::size_t place = 0; place < n; ++place) {
      INFO("n ", n, ", place ", place);
      std::vector<float> values(n, -2);
      values[place] = -1;
      values.resize(512, 1);
      const DeviceArray<float> on_gpu(values);
      CHECK(largest_by_tree(on_gpu.data(), n) == -1);
      CHECK(largest_by_shuffles(on_gpu.data(), n) == -1);
    }
  }
}

TEST_CASE("the largest of no values, or of too many, is refused") {
  for (const std::size_t n : {std::size_t{0}, std::size_t{1} << 31}) {
    CHECK_THROWS_AS(largest_by_tree(nullptr, n), std::invalid_argument);
    CHECK_THROWS_AS(largest_by_shuffles(nullptr, n), std::invalid_argument);
  }
}
