// Google Benchmark's own reporter writes the JSON, from one run that we make for each row.
#include <benchmark/benchmark.h>

#include <sstream>

#include "present.hpp"

namespace bench {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

Run run_of(const Result& result) {
  Run run;
  run.run_name.function_name = result.row.name();
  run.time_unit = benchmark::kNanosecond;
  run.family_index = run.per_family_instance_index = run.repetition_index = 0;
  run.repetitions = result.repetitions;
  run.iterations = result.repetitions;  // as in Google Benchmark's own aggregates
  if (result.outcome == Result::skipped) {
    run.report_label = "skipped: " + result.reason;  // its own fields for this differ by version
    return run;
  }
  run.run_type = Run::RT_Aggregate;
  run.aggregate_name = "median";
  run.real_accumulated_time = result.seconds * static_cast<double>(run.iterations);
  run.cpu_accumulated_time = run.real_accumulated_time;
  run.counters = {{"items_per_second", result.items_per_second()},
                  {"spread", result.spread},
                  {"setup_seconds", result.setup_seconds},
                  {"state_bytes", static_cast<double>(result.state_bytes)},
                  {"fits_l2", result.fits_l2 ? 1 : 0}};
  return run;
}

// The reporter prints a field a line. This drops the fields that identify a person or say nothing,
// none of which is the last of its object, and puts each row on one line.
std::string trimmed(const std::string& json) {
  const auto is_dropped = [](const std::string& line) {
    for (const char* key : {"host_name", "executable", "family_index", "per_family_instance_index",
                            "threads", "iterations", "aggregate_unit"}) {
      if (line.find(course::format("\"%s\":", key)) == line.find_first_not_of(' ')) return true;
    }
    return false;
  };
  std::string text;
  std::istringstream lines(json);
  for (std::string line; std::getline(lines, line);) {
    if (is_dropped(line)) continue;
    const std::size_t indent = line.find_first_not_of(' ');
    const bool continues_row = indent > 4 || line.rfind("    }", 0) == 0;
    if (continues_row && !text.empty()) text.back() = ' ';
    text += (continues_row ? line.substr(std::min(indent, line.size())) : line) + "\n";
  }
  return text;
}

}  // namespace

std::string as_json(const Machine& machine, const std::vector<Result>& results, bool quick,
                    bool partial) {
  benchmark::AddCustomContext("gpurand_format", "1");
  benchmark::AddCustomContext("card", machine.card);
  benchmark::AddCustomContext("gpu_problem", machine.gpu_problem);
  benchmark::AddCustomContext("driver", machine.driver);
  benchmark::AddCustomContext("toolkit", machine.toolkit);
  benchmark::AddCustomContext("cpu", machine.cpu);
  benchmark::AddCustomContext("l2_bytes", std::to_string(machine.l2_bytes));
  benchmark::AddCustomContext("quick", quick ? "true" : "false");
  if (partial) benchmark::AddCustomContext("partial", "true");

  std::vector<Run> runs;
  for (const Result& result : results) {
    if (result.outcome == Result::timed || result.outcome == Result::skipped) {
      runs.push_back(run_of(result));
    }
  }
  std::ostringstream json;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&json);
  reporter.ReportContext(benchmark::BenchmarkReporter::Context());
  reporter.ReportRuns(runs);
  reporter.Finalize();
  return trimmed(json.str());
}

}  // namespace bench
