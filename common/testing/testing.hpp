// What a test file includes. A case whose name starts with "GPU: " runs kernels, on a card or on
// the practice GPU. A case that ends with no assertion fails, unless it was skipped.
#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <string>

#include "checks/exact.hpp"
#include "checks/format.hpp"
#include "checks/statistics.hpp"
#include "cuda_check.hpp"
#include "gpu/device.hpp"
#include "gpu/findings.hpp"
#include "gpu/free_memory.hpp"
#include "gpu/guarded_buffer.hpp"

namespace course {

// Counts the running case as skipped. The case must then return.
void skip_case(const std::string& reason);

// Skips the case on the practice GPU. The reason finishes the sentence "Only a card ...".
[[nodiscard]] inline bool needs_card(const std::string& reason) {
  if (practice::active) skip_case("only a card " + reason);
  return practice::active;
}

// Skips the case unless the card has room for this much, and a tenth more.
[[nodiscard]] inline bool skips_for_gpu_memory(std::size_t bytes) {
  const double needed = 1.1 * static_cast<double>(bytes);
  if (needed <= free_gpu_bytes()) return false;
  skip_case(format("%s has less than %.0f GB free", gpu().name().c_str(), needed / 1e9));
  return true;
}

}  // namespace course

// A skipped check satisfies neither.
#define CHECK_PASSES(...) COURSE_CHECK_VERDICT(passed, __VA_ARGS__)
#define CHECK_REJECTS(...) COURSE_CHECK_VERDICT(failed, __VA_ARGS__)

// After a mistake that was made on purpose, for the practice GPU's finding of that kind.
#define CHECK_FINDS(kind)                                    \
  do {                                                       \
    if (practice::active) CHECK_PASSES(course::finds(kind)); \
  } while (false)

#define COURSE_CHECK_VERDICT(outcome, ...)                            \
  do {                                                                \
    const course::Verdict& checked_verdict = (__VA_ARGS__);           \
    CHECK_MESSAGE(checked_verdict.outcome(), checked_verdict.text()); \
  } while (false)
