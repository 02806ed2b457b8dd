#include "python.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <vector>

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

// Whether it ran and succeeded. What it prints goes to the descriptor `output`.
bool run_python(std::vector<const char*> arguments, int output) {
  arguments.insert(arguments.begin(), "python3");
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  pid_t child = 0;
  int status = posix_spawnp(&child, arguments[0], &files, nullptr,
                            const_cast<char* const*>(arguments.data()), environ);
  posix_spawn_file_actions_destroy(&files);
  return status == 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

bool holds(const fs::path& file, FullRun kind) {
  const char* where = kind == FullRun::anywhere ? "anywhere" : "on_a_card";
  // With -I, a json.py in the user's folder is not imported.
  return fs::is_regular_file(file) &&
         !run_python({"-I", "-c", fails_for_a_full_run, file.c_str(), where}, STDERR_FILENO);
}

void report_if_installed(const fs::path& results, bool verdict_to_stdout) {
  const fs::path script = fs::read_symlink("/proc/self/exe").parent_path() / BENCH_INSTALLED_REPORT;
  if (!fs::exists(script)) return;

  const fs::path given = fs::absolute(results);  // so never read as an option
  const fs::path page = given.parent_path() / "report.html";
  if (!run_python({"-B", script.c_str(), "--out", page.c_str(), given.c_str()},
                  verdict_to_stdout ? STDOUT_FILENO : STDERR_FILENO)) {
    std::fputs("No verdict and no report: they take python3, 3.8 or later\n", stderr);
  }
}

}  // namespace bench
