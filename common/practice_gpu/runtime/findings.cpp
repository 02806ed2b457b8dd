#include "findings.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <utility>
#include <vector>

#include "checks/format.hpp"
#include "ending.hpp"
#include "lines.hpp"
#include "now.hpp"
#include "order.hpp"
#include "practice_gpu/practice.hpp"

namespace practice {
namespace {

std::deque<Report> reports;
std::size_t published = 0;
bool collecting = false;
std::vector<Finding> collected;

bool is_kind(Mistake mistake, const char* kind) {
  return std::strcmp(explain(mistake).kind, kind) == 0;
}

bool is_same_mistake(const Report& known, const Report& next) {
  if (next.mistake <= Mistake::offset_as_seed) {
    // States that were set up badly give repeats in every kernel that draws from them.
    const bool same_states = known.subject == next.subject && next.subject != nullptr;
    return (known.mistake <= Mistake::overlap && same_states) ||
           (known.mistake <= Mistake::offset_as_seed && known.work_name == next.work_name);
  }
  if (known.mistake != next.mistake) return false;
  const bool is_about_array =
      next.mistake == Mistake::race_of_cuda_streams || next.mistake == Mistake::outside;
  if (is_about_array && known.subject == next.subject && next.subject != nullptr) return true;
  // One missing guard lets the same thread run over the end of several arrays.
  return known.work_name == next.work_name &&
         (known.subject == next.subject || known.thread == next.thread ||
          (known.site == next.site && next.site != 0));
}

// `cause` is any other report of the program so far.
bool follows_from(const Report& effect, const Report& cause) {
  const bool same_kernel = effect.work_name == cause.work_name;
  const bool left_garbage = is_kind(cause.mistake, "launch") ||
                            (same_kernel && is_kind(cause.mistake, "bounds")) ||
                            (same_kernel && is_kind(cause.mistake, "barrier"));
  if (is_kind(effect.mistake, "repeat")) {
    return left_garbage || (same_kernel && cause.mistake == Mistake::unwritten);
  }
  if (effect.mistake == Mistake::unwritten) {
    return left_garbage || (is_kind(cause.mistake, "race") && cause.subject == effect.subject);
  }
  return is_kind(effect.mistake, "race") && same_kernel && is_kind(cause.mistake, "barrier");
}

bool is_allowed(const char* kind) {
  const char* kinds = std::getenv("PRACTICE_GPU_ALLOW");
  return kinds != nullptr && std::strstr(kinds, kind) != nullptr;
}

std::string indented(const std::string& text) {
  constexpr std::size_t width = 92;
  std::string lines;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t space = text.rfind(' ', start + width);
    const bool breaks = text.size() - start > width && space != std::string::npos && space > start;
    const std::size_t end = breaks ? space : text.size();
    lines += "  " + text.substr(start, end - start) + "\n";
    start = end + 1;
  }
  return lines;
}

Finding written_out(const Report& report) {
  const Explanation about = explain(report.mistake);
  std::string what = report.what;
  if (report.instances > 1) {
    what += " This is the first of " + course::format_count(report.instances) + " instances.";
  }
  return {about.kind, course::format("finding: %s in %s, at %s\n", about.kind, report.work_name,
                                     report.line.c_str()) +
                          indented(what) + indented(about.advice) + "  See " +
                          short_path(std::string(PRACTICE_COURSE "/") + about.page) + "\n"};
}

}  // namespace

Report* first_instance(Mistake mistake, const void* subject, Site site) {
  Report next{mistake, now.work_name, subject, site, thread_in_grid(), 1, {}, {}};
  for (Report& known : reports) {
    if (!is_same_mistake(known, next)) continue;
    ++known.instances;
    return nullptr;
  }
  return &reports.emplace_back(std::move(next));
}

void publish_findings() {
  for (; published < reports.size(); ++published) {
    const Report& report = reports[published];
    const auto explains_it = [&](const Report& cause) {
      return follows_from(report, cause) && !is_allowed(explain(cause.mistake).kind);
    };
    if (std::any_of(reports.begin(), reports.end(), explains_it)) continue;
    Finding finding = written_out(report);
    if (collecting) {
      collected.push_back(std::move(finding));
    } else if (!is_allowed(finding.kind.c_str())) {
      std::fflush(stdout);
      std::fputs(finding.text.c_str(), stderr);
      fail_at_exit();
    }
  }
}

bool findings_are_collected() { return collecting; }

void collect_findings(History history) {
  const Lock lock;
  collecting = true;
  set_history(history);
}

std::vector<Finding> take_findings() {
  const Lock lock;
  publish_findings();  // a checker also asks after a crash, in the middle of a launch
  reports.clear();
  published = 0;
  fault = cudaSuccess;
  return std::exchange(collected, {});
}

}  // namespace practice
