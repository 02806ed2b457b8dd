// Gives an exercise that never comes back from a check an ending that the learner can read.
#pragma once

#include <string>

namespace course {

// While one lives, a crash, a call of exit() or `seconds` passing prints `before`, what happened
// and `after`, and ends the program as a failed check.
class Watchdog {
 public:
  Watchdog(unsigned seconds, std::string before, std::string after);
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

 private:
  [[noreturn]] void report(const char* event) const;
  static void on_signal(int signal);
  static void on_exit();
  static void install_handlers();

  // Ready beforehand, since a signal handler must not allocate.
  std::string before_, after_, timed_out_;
};

}  // namespace course
