// The practice GPU's findings, as verdicts. On a card there are never any.
#pragma once

#include <string>

#include "checks/exact.hpp"
#include "practice_gpu/practice.hpp"

namespace course {

// Each of these takes all the findings so far. A failure has their whole text as what was seen.
Verdict no_findings();
// For a mistake that was made on purpose: there is a finding of this kind, and none of another.
// It is skipped on a card.
Verdict finds(const std::string& kind);

// Between two calls of the code under test, a check fills or reads a GuardedBuffer. That calls
// this, so a second call with the same seed is no repeat.
void start_new_history();

// While one lives, no new history starts: every word must differ from all the earlier ones.
class OneHistory {
 public:
  OneHistory();
  ~OneHistory();
  OneHistory(const OneHistory&) = delete;
  OneHistory& operator=(const OneHistory&) = delete;

 private:
  practice::History before_;
};

}  // namespace course
