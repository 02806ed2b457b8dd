// The main() of every test program. It leaves out the "GPU: " cases where there is no GPU. No case
// passes that has checked nothing, or that has left a finding of the practice GPU unclaimed.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "testing/testing.hpp"

namespace {

int cases_run = 0, cases_skipped = 0, cases_faulty = 0;
const char* running_case = "";
bool is_skipped = false;

struct CaseCounter : doctest::IReporter {
  explicit CaseCounter(const doctest::ContextOptions& /*options*/) {}
  void test_case_start(const doctest::TestCaseData& test) override {
    ++cases_run;
    running_case = test.m_name;
    is_skipped = false;
  }
  void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
    if (const course::Verdict found = course::no_findings(); found.failed()) {
      ++cases_faulty;
      std::printf("%sFAILED, because of that finding: %s\n", found.seen.c_str(), running_case);
    } else if (is_skipped) {
      ++cases_skipped;
    } else if (stats.numAssertsCurrentTest == 0 && stats.failure_flags == 0) {
      ++cases_faulty;
      std::printf("FAILED, because it made no assertion: %s\n", running_case);
    }
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_exception(const doctest::TestCaseException&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData&) override {}
  void log_message(const doctest::MessageData&) override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
};

}  // namespace

void course::skip_case(const std::string& reason) {
  is_skipped = true;
  std::printf("SKIPPED, because %s: %s\n", reason.c_str(), running_case);
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): doctest's way to register
DOCTEST_REGISTER_LISTENER("case_counter", 1, CaseCounter);

int main(int argc, char** argv) {
  const auto any_argument_starts = [&](const char* prefix) {
    return std::any_of(argv + 1, argv + argc, [&](const char* argument) {
      return std::strncmp(argument, prefix, std::strlen(prefix)) == 0;
    });
  };
  doctest::Context context(argc, argv);
  if (any_argument_starts("--list-")) return context.run();

  // CTest names one case a run. Starting CUDA is slow, so only a GPU case pays for it.
  const bool wants_gpu =
      !any_argument_starts("--test-case=") || any_argument_starts("--test-case=GPU");
  const bool lacks_gpu = wants_gpu && !course::gpu().usable();
  if (lacks_gpu) {
    std::printf("GPU cases cannot run: %s\n", course::gpu().problem().c_str());
    if (course::gpu_required()) return 1;
    context.addFilter("test-case-exclude", "GPU: *");
  }

  // Tests run one seed again and again, so only a OneHistory looks for repeats between launches.
  practice::collect_findings(practice::History::one_launch);
  const int status = context.run();
  if (status != 0 || cases_faulty > 0) return 1;
  if (cases_run > cases_skipped || context.shouldExit()) return 0;
  if (lacks_gpu || cases_skipped > 0) return course::skip_status;
  std::puts("No test case has this name.");
  return 1;
}
