// Cases that must not count as passed. Only outcomes_test.py runs them, with --no-skip.
#include "testing/testing.hpp"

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
