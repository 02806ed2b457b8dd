// Runs rows through Google Benchmark.
#pragma once

#include <string>
#include <vector>

#include "row.hpp"

namespace bench {

struct Result {
  enum Outcome { not_chosen, timed, skipped, needs_gpu, failed };

  Row row;
  Outcome outcome = not_chosen;
  std::string reason{};            // for a skipped or failed row
  double seconds = 0, spread = 0;  // a call's median, and its coefficient of variation
  std::int64_t repetitions = 0;
  double setup_seconds = 0;
  std::size_t state_bytes = 0;
  bool fits_l2 = false;

  double items_per_second() const { return static_cast<double>(row.n) / seconds; }
};

struct Measurements {
  std::vector<Result> results;  // one for each row
  bool only_listed;             // with --benchmark_list_tests

  std::size_t count(Result::Outcome outcome) const;
};

// Shows progress and failures on standard error. With `default_min_time` it chooses how long a
// repetition lasts, and otherwise --benchmark_min_time does.
Measurements measure(const std::vector<Row>& rows, bool quick, bool default_min_time);

}  // namespace bench
