#include "table.hpp"

#include <algorithm>
#include <tuple>

#include "checks/format.hpp"

namespace bench {
namespace {

using course::format;

constexpr char columns[] = "  %-26s %9s %11s %9s %9s %9s %7s%s\n";

bool same_job(const Result& a, const Result& b) {
  return a.row.workload == b.row.workload && a.row.n == b.row.n;
}

// Within a job the fastest comes first, and skipped rows last.
bool printed_before(const Result& a, const Result& b) {
  return std::tie(a.row.workload, a.row.n, a.outcome, a.seconds) <
         std::tie(b.row.workload, b.row.n, b.outcome, b.seconds);
}

std::string share_of_limit(const Result& result, const std::vector<Result>& results) {
  const auto limit = std::find_if(results.begin(), results.end(), [&](const Result& other) {
    return other.outcome == Result::timed && other.row.is_limit() && same_job(other, result);
  });
  if (limit == results.end() || result.row.is_cpu()) return "-";
  return format("%.1f%%", 100 * limit->seconds / result.seconds);
}

std::string line_of(const Result& result, const std::vector<Result>& results) {
  const char* method = result.row.method.c_str();
  if (result.outcome == Result::skipped) {
    return format("  %-26s skipped: %s\n", method, result.reason.c_str());
  }
  const auto state_bytes = static_cast<double>(result.state_bytes);
  return format(
      columns, method, course::format_seconds(result.seconds).c_str(),
      course::format_rate(result.items_per_second()).c_str(),
      share_of_limit(result, results).c_str(),
      result.setup_seconds > 0 ? course::format_seconds(result.setup_seconds).c_str() : "-",
      state_bytes > 0 ? course::format_bytes(state_bytes).c_str() : "-",
      result.repetitions > 1 ? format("%.1f%%", 100 * result.spread).c_str() : "-",
      result.fits_l2 ? "  L2" : "");
}

}  // namespace

std::string as_table(const Machine& machine, std::vector<Result> results) {
  std::sort(results.begin(), results.end(), printed_before);
  std::string text;
  const Result* previous = nullptr;
  for (const Result& result : results) {
    if (result.outcome != Result::timed && result.outcome != Result::skipped) continue;
    if (previous == nullptr || !same_job(*previous, result)) {
      text += "\n" + result.row.workload + ", n = " + course::format_count(result.row.n) + "\n";
      text +=
          format(columns, "method", "time", "values", "of limit", "set-up", "state", "spread", "");
    }
    text += line_of(result, results);
    previous = &result;
  }

  text += "\nCPU: " + machine.cpu + "\n";
  if (machine.card.empty()) return text;
  return text + format(
                    "GPU: %s, driver for CUDA %s, toolkit %s\n"
                    "L2 marks a row that fits the card's cache of %s.\n",
                    machine.card.c_str(), machine.driver.c_str(), machine.toolkit.c_str(),
                    course::format_bytes(static_cast<double>(machine.l2_bytes)).c_str());
}

}  // namespace bench
