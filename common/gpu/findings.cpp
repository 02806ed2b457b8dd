#include "gpu/findings.hpp"

#include <algorithm>

namespace course {
namespace {

int joined_histories = 0;

std::string text_of(const std::vector<practice::Finding>& findings) {
  std::string text;
  for (const practice::Finding& finding : findings) text += finding.text;
  return text;
}

}  // namespace

Verdict no_findings() {
  const auto findings = practice::take_findings();
  return verdict(findings.empty(), findings.empty() ? "none" : text_of(findings), "no finding");
}

Verdict finds(const std::string& kind) {
  if (!practice::active) return skipped("only the practice GPU has findings");
  const auto findings = practice::take_findings();
  const bool all_expected = std::all_of(findings.begin(), findings.end(),
                                        [&](const auto& finding) { return finding.kind == kind; });
  return verdict(!findings.empty() && all_expected,
                 findings.empty() ? "no finding" : text_of(findings), "a finding of kind " + kind);
}

void start_new_history() {
  if (joined_histories == 0) practice::forget_draws();
}

OneHistory::OneHistory() : before_(practice::set_history(practice::History::until_forgotten)) {
  ++joined_histories;
}

OneHistory::~OneHistory() {
  --joined_histories;
  practice::set_history(before_);
}

}  // namespace course
