// Cases whose outcome is itself under test. Only outcomes_test.py runs them, with --no-skip.
#include <vector>

#include "testing/testing.hpp"

namespace {

// The pointers are swapped, so CUDA refuses the copy, and the practice GPU has a finding too.
cudaError_t copy_the_wrong_way() {
  const DeviceArray<int> on_gpu(std::vector<int>{1});
  int on_host = 0;
  return cudaMemcpy(&on_host, on_gpu.data(), sizeof on_host, cudaMemcpyHostToDevice);
}

}  // namespace

TEST_CASE("specimen that returns early" * doctest::skip()) {}

TEST_CASE("specimen that is skipped" * doctest::skip()) {
  CHECK(course::skip_status != 0);
  course::skip_case("it lacks something");
}

TEST_CASE("specimen that fails and is then skipped" * doctest::skip()) {
  CHECK(course::skip_status == 0);
  course::skip_case("it lacks something");
}

TEST_CASE("GPU: specimen that needs a petabyte" * doctest::skip()) {
  CHECK(course::skips_for_gpu_memory(std::size_t{1} << 50));
}

TEST_CASE("GPU: specimen that needs a card" * doctest::skip()) {
  if (course::needs_card("is no practice GPU")) return;
  CHECK_FALSE(practice::active);
}

TEST_CASE("GPU: specimen that leaves a finding unclaimed" * doctest::skip()) {
  CHECK(copy_the_wrong_way() != cudaSuccess);
}

TEST_CASE("GPU: specimen that claims its finding" * doctest::skip()) {
  CHECK(copy_the_wrong_way() != cudaSuccess);
  CHECK_FINDS("memory");
}

TEST_CASE("GPU: specimen that claims another kind of finding" * doctest::skip()) {
  CHECK(copy_the_wrong_way() != cudaSuccess);
  CHECK_FINDS("race");
}

TEST_CASE("GPU: specimen that claims a finding and has none" * doctest::skip()) {
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  CHECK_FINDS("memory");
}

TEST_CASE("GPU: specimen that has a finding and is then skipped" * doctest::skip()) {
  CHECK(copy_the_wrong_way() != cudaSuccess);
  course::skip_case("it lacks something");
}
