// What a test file includes. A case whose name starts with "GPU: " needs a card, and is counted
// as skipped where there is none. A case that ends with no assertion fails, unless it was skipped.
#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <string>

#include "checks/exact.hpp"
#include "checks/format.hpp"
#include "checks/statistics.hpp"
#include "cuda_check.hpp"
#include "gpu/device.hpp"
#include "gpu/free_memory.hpp"
#include "gpu/guarded_buffer.hpp"

namespace course {

// Counts the running case as skipped. The case must then return.
void skip_case(const std::string& reason);

// Skips the case unless the card has room for this much, and a tenth more.
[[nodiscard]] inline bool skips_for_gpu_memory(std::size_t bytes) {
  const double needed = 1.1 * static_cast<double>(bytes);
  if (needed <= free_gpu_bytes()) return false;
  skip_case(format("the card has less than %.0f GB free", needed / 1e9));
  return true;
}

}  // namespace course

// A skipped check satisfies neither.
#define CHECK_PASSES(...) COURSE_CHECK_VERDICT(passed, __VA_ARGS__)
#define CHECK_REJECTS(...) COURSE_CHECK_VERDICT(failed, __VA_ARGS__)

#define COURSE_CHECK_VERDICT(outcome, ...)                            \
  do {                                                                \
    const course::Verdict& checked_verdict = (__VA_ARGS__);           \
    CHECK_MESSAGE(checked_verdict.outcome(), checked_verdict.text()); \
  } while (false)
