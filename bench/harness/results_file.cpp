#include "results_file.hpp"

#include <benchmark/benchmark.h>

#include <sstream>
#include <system_error>

#include "program/files.hpp"
#include "python.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;
using Run = benchmark::BenchmarkReporter::Run;

// Google Benchmark's own reporter writes the file, from one run that we make for each row.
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

  // People pass these files on, so the host's name goes. The reporter has no setting for that.
  const benchmark::BenchmarkReporter::Context context;
  const_cast<std::string&>(context.sys_info.name).clear();

  std::ostringstream json;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&json);
  reporter.ReportContext(context);
  reporter.ReportRuns(runs);
  reporter.Finalize();
  return json.str();
}

fs::path results_path(fs::path folder, bool is_partial, bool has_card) {
  if (is_partial || !has_card) {
    const FullRun worth_more = is_partial ? FullRun::anywhere : FullRun::on_a_card;
    while (holds(folder / "results.json", worth_more)) folder /= "partial";
  }

  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot create the folder '" + folder.string() + "'");
  course::require_writable(folder / "results.json");
  return folder / "results.json";
}

}  // namespace bench
