// The benchmark's program: it runs whatever rows are linked with it.
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "flags.hpp"
#include "gpu/device.hpp"
#include "program/files.hpp"
#include "program/options.hpp"
#include "python.hpp"
#include "results_file.hpp"
#include "table.hpp"

namespace bench {
namespace {

struct Settings {
  bool quick = false;
  std::string out = ".";
  std::vector<std::string> flags;  // for Google Benchmark
};

int run(const Settings& settings) {
  pass_on_flags(settings.flags, settings.quick);
  const Machine machine = this_machine();
  const bool has_card = !machine.card.empty(), hurried = settings.quick || hurries(settings.flags);
  std::filesystem::path path = results_path(settings.out, hurried, has_card);
  if (!has_card && course::gpu_required()) {
    throw std::runtime_error("a GPU is required, and none is usable: " + machine.gpu_problem);
  }

  const bool default_min_time = flag_value(settings.flags, "min_time", "").empty();
  const Measurements measured =
      measure(registered_rows(settings.quick), settings.quick, default_min_time);
  if (measured.only_listed) return course::success;

  const bool table_wanted = flag_value(settings.flags, "format", "console") == "console";
  const std::size_t timed = measured.count(Result::timed);
  if (table_wanted && timed + measured.count(Result::skipped) > 0) {
    std::fputs(as_table(machine, measured.results).c_str(), stdout);
  }
  if (const std::size_t count = measured.count(Result::needs_gpu); count > 0) {
    std::fprintf(table_wanted ? stdout : stderr, "GPU rows skipped: %zu (%s)\n", count,
                 machine.gpu_problem.c_str());
  }
  const std::string kept = "; " + path.string() + " is left as it was";
  if (const std::size_t count = measured.count(Result::failed); count > 0) {
    throw course::CheckFailure("rows that failed: " + std::to_string(count) + kept);
  }
  if (timed == 0) throw std::runtime_error("no row was timed" + kept);

  const bool partial = hurried || measured.count(Result::not_chosen) > 0;
  const std::string json = as_json(machine, measured.results, settings.quick, partial);
  path = results_path(settings.out, partial, has_card);  // a full run may have ended meanwhile
  course::replace_file(path, json);
  if (!table_wanted) std::fputs(json.c_str(), stdout);
  std::fflush(stdout);
  const bool set_aside = path != std::filesystem::path(settings.out) / path.filename();
  std::fprintf(stderr, "Wrote %s%s\n", path.c_str(),
               set_aside ? ", and kept the earlier results in the folder above it" : "");
  // ./course makes the report, and asks in this way where the results went.
  if (const char* asker = std::getenv("COURSE_BENCH_TELL")) std::ofstream(asker) << path.string();
  report_if_installed(path, table_wanted);
  return course::success;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::Settings settings;
  course::Options options(
      "gpurand_bench",
      "Checks and times every method of the course. Google Benchmark's flags are passed on,\n"
      "such as --benchmark_filter=REGEX, --benchmark_repetitions=N and --benchmark_list_tests.");
  options.add_flag("--quick", settings.quick, "Fewer sizes and shorter repetitions");
  options.add_text("--out", settings.out, "The folder for results.json");
  options.keep_others(settings.flags);
  return options.run(argc, argv, [&] { return bench::run(settings); });
}
