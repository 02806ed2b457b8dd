#include "checker.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <utility>

#include "cuda_check.hpp"
#include "not_written.hpp"

namespace course {
namespace {

std::string kept_remark;

}  // namespace

std::vector<Check> in_stages(const std::vector<Stage>& stages) {
  std::vector<Check> all;
  for (Stage stage : stages) {
    stage.checks.at(0).opens_stage = stage.title;
    all = joined(std::move(all), stage.checks);
  }
  return all;
}

Judge on_practice_gpu(Judge judge) { return practice::active ? std::move(judge) : nullptr; }

Judge unless_values_hold(Judge judge) {
  return [judge = std::move(judge)](Seed seed) {
    Verdict result = judge(seed);
    if (result.passed()) excuse_findings("repeat");
    return result;
  };
}

Judge values_only(Judge judge) {
  return [judge = std::move(judge)](Seed seed) {
    Verdict result = judge(seed);
    if (result.passed()) findings().clear();
    return result;
  };
}

void remark(const std::string& text) {
  if (kept_remark.empty()) kept_remark = text + "\n";
}

std::string take_remark() { return std::exchange(kept_remark, ""); }

std::vector<practice::Finding>& findings() {
  static std::vector<practice::Finding> kept;
  // A check calls the learner's code many times, and one instance of each kind is enough to read.
  const std::size_t earlier = kept.size();
  for (practice::Finding& next : practice::take_findings()) {
    const auto same_kind = [&](const practice::Finding& known) { return known.kind == next.kind; };
    if (std::none_of(kept.data(), kept.data() + earlier, same_kind))
      kept.push_back(std::move(next));
  }
  return kept;
}

void excuse_findings(const std::string& kind) {
  auto& all = findings();
  const auto is_excused = [&](const practice::Finding& finding) { return finding.kind == kind; };
  all.erase(std::remove_if(all.begin(), all.end(), is_excused), all.end());
}

Verdict verdict_of(const std::function<Verdict()>& judge) {
  try {
    return judge();
  } catch (const NotWritten& missing) {
    return verdict(false, format("that %s is not written yet", missing.function),
                   "your code in place of not_written(...)");
  } catch (const std::exception& error) {
    // The call that reports a crash is only the next one, so its name and line would mislead.
    const auto* cuda = dynamic_cast<const CudaError*>(&error);
    if (cuda != nullptr && cuda->status == cudaErrorIllegalAddress) {
      return verdict(false, "a kernel that crashed on a bad address", "it to run to its end");
    }
    // A CheckFailure reads as Verdict::text() does.
    const std::string text = error.what(), saw = "saw ", expected = ", expected ";
    const std::size_t split = text.rfind(expected);
    if (text.rfind(saw, 0) == 0 && split != std::string::npos) {
      return verdict(false, text.substr(saw.size(), split - saw.size()),
                     text.substr(split + expected.size()));
    }
    return verdict(false, "the exception \"" + text + "\"", "no exception");
  } catch (...) {
    return verdict(false, "an exception of an unknown type", "no exception");
  }
}

Verdict with(const std::string& circumstances, Verdict result) {
  if (!result.passed()) result.seen += ", with " + circumstances;
  return result;
}

Verdict for_each(const char* name, const std::vector<std::size_t>& values,
                 const std::function<Verdict(std::size_t)>& judge) {
  for (const std::size_t value : values) {
    const std::string circumstances = std::string(name) + " = " + format_count(value);
    const Verdict result = verdict_of([&] { return judge(value); });
    if (!result.passed()) return with(circumstances, result);
  }
  return values.empty() ? skipped("there are no cases") : verdict(true, "every case holds", "");
}

Verdict returns(const std::string& call, double seen, double expected, double tolerance) {
  const int digits = tolerance == 0 ? 15 : 7;
  return verdict(std::abs(seen - expected) <= tolerance * std::abs(expected),
                 format("%.*g from %s", digits, seen, call.c_str()),
                 format("%.*g", digits, expected));
}

Verdict within_budget(double seen, double most, const std::string& what) {
  return verdict(seen <= most, format("%.9g ", std::ceil(100 * seen) / 100) + what,
                 most == 0 ? "none" : format("at most %g", most));
}

Verdict stores_coalesce(const practice::Traffic& stores) {
  const double sectors = 128.0 * static_cast<double>(stores.sectors) /
                         static_cast<double>(std::max<std::uint64_t>(stores.bytes, 1));
  return within_budget(sectors, 4, "sectors for each 128 bytes that a warp stores");
}

Verdict independent(const Sample& a, const Sample& b) {
  if (!a.empty() && a == b) {
    return verdict(false, "the same " + format_count(a.size()) + " values twice", "new values");
  }
  return uncorrelated(a, b);
}

Verdict disjoint(const Sample& a, const Sample& b) {
  return all_of({independent(a, b), no_overlap(a, b)}, "independent, with no shared run");
}

Verdict follows_seed(Seed seed, const std::function<Sample(Seed)>& draw) {
  const Sample first = draw(seed), other = draw(other_seed(seed)), again = draw(seed);
  return all_of({with("the same seed again", equal_values<double>(again, first)),
                 with("two different seeds", independent(first, other))},
                "the seed decides");
}

Verdict follows_whole_seed(Seed seed, const std::function<Sample(Seed)>& draw) {
  return all_of({follows_seed(seed, draw), with("seeds that differ in bit 40",
                                                independent(draw(seed), draw(seed ^ 1ull << 40)))},
                "the whole seed decides");
}

Verdict few_repeats(Sample values) {
  if (Verdict numbers = in_range(values, {-HUGE_VAL, HUGE_VAL}); !numbers.passed()) return numbers;
  std::sort(values.begin(), values.end());
  const std::size_t repeats = values.end() - std::unique(values.begin(), values.end());
  const std::size_t allowed = 5 + values.size() / 100;
  return verdict(
      repeats <= allowed,
      format_count(repeats) + " repeats among " + format_count(values.size()) + " values",
      format("at most %zu, which chance can explain", allowed));
}

Verdict share_below(const Sample& values, double x, double p) {
  const auto below = std::count_if(values.begin(), values.end(), [=](double v) { return v < x; });
  Verdict result = share_matches(below, values.size(), p);
  result.seen += format(" below %.7g", x);
  return result;
}

Verdict is_mask(const std::vector<float>& values, double p, float kept) {
  std::vector<float> expected = values;
  for (float& value : expected) value = value == 0 ? 0 : kept;
  Verdict share = share_matches(std::count(values.begin(), values.end(), 0.0f), values.size(), p);
  share.seen += " set to zero";
  return all_of({close_values(values, expected, 1e-6), share}, share.seen);
}

}  // namespace course
