// Gives an exercise that never comes back from a check an ending that the learner can read.
#pragma once

#include <string>
#include <vector>

#include "practice_gpu/practice.hpp"

namespace course {

// Prints them as paragraphs under a failed check. It is safe in a signal handler.
void print_findings(const std::vector<practice::Finding>& findings);

// While one lives, a crash, a call of exit() or `seconds` passing prints `before`, what happened,
// `after`, any findings and `last`. That ends the program as a failed check.
class Watchdog {
 public:
  Watchdog(unsigned seconds, std::string before, std::string after, std::string last);
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

 private:
  [[noreturn]] void report(const char* event) const;
  static void on_signal(int signal);
  static void on_exit();
  static void install_handlers();

  // Ready beforehand, since a signal handler must not allocate.
  std::string before_, after_, last_, timed_out_;
};

}  // namespace course
