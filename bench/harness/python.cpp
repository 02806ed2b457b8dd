#include "python.hpp"

#include <unistd.h>

#include <cstdio>

#include "program/process.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr char fails_for_a_full_run[] = R"(
import json, sys
try:
    context = json.load(open(sys.argv[1], "rb"))["context"]
    is_full = context["quick"] == "false" and context.get("partial") != "true"
    sys.exit(is_full and (sys.argv[2] == "anywhere" or context["card"] != ""))
except (ValueError, LookupError, TypeError):
    pass  # no results file
except OSError as error:
    sys.exit(str(error))
)";

}  // namespace

bool holds(const fs::path& file, FullRun kind) {
  const char* where = kind == FullRun::anywhere ? "anywhere" : "on_a_card";
  // With -I, a json.py in the user's folder is not imported.
  return fs::is_regular_file(file) &&
         !course::run_program({"python3", "-I", "-c", fails_for_a_full_run, file.c_str(), where},
                              STDIN_FILENO, STDERR_FILENO);
}

void report_if_installed(const fs::path& results, bool verdict_to_stdout) {
  const fs::path script = fs::read_symlink("/proc/self/exe").parent_path() / BENCH_INSTALLED_REPORT;
  if (!fs::exists(script)) return;

  const fs::path given = fs::absolute(results);  // so never read as an option
  const fs::path page = given.parent_path() / "report.html";
  if (!course::run_program({"python3", "-B", script.c_str(), "--out", page.c_str(), given.c_str()},
                           STDIN_FILENO, verdict_to_stdout ? STDOUT_FILENO : STDERR_FILENO)) {
    std::fputs("No verdict and no report: they take python3, 3.8 or later\n", stderr);
  }
}

}  // namespace bench
