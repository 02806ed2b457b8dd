// Shows that a long run is alive. The lines go to standard error, so the results stay alone on
// standard output, and a run of under two seconds prints none.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>

#include "checks/format.hpp"

namespace philox_stateless::brownian {

inline std::string rough_duration(double seconds) {
  constexpr double minute = 60, hour = 60 * minute, day = 24 * hour;
  if (seconds < 2 * minute) return course::format("%.0f s", seconds);
  if (seconds < 2 * hour) return course::format("%.0f minutes", seconds / minute);
  if (seconds < 2 * day) return course::format("%.0f hours", seconds / hour);
  return course::format("%.0f days", seconds / day);
}

class Progress {
 public:
  Progress(std::uint64_t first_step, std::uint64_t last_step)
      : first_(first_step), last_(last_step) {}

  void reached(std::uint64_t step) {
    const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    if (seconds < next_line_at_) return;
    next_line_at_ = seconds + seconds_between_lines;
    const double left =
        seconds * static_cast<double>(last_ - step) / static_cast<double>(step - first_);
    std::fprintf(stderr, "step %s of %s, about %s left\n", course::format_count(step).c_str(),
                 course::format_count(last_).c_str(), rough_duration(left).c_str());
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr double seconds_to_first_line = 2, seconds_between_lines = 10;

  std::uint64_t first_, last_;
  Clock::time_point start_ = Clock::now();
  double next_line_at_ = seconds_to_first_line;
};

}  // namespace philox_stateless::brownian
