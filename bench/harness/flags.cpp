#include "flags.hpp"

#include <benchmark/benchmark.h>

#include <regex.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "program/files.hpp"
#include "python.hpp"

namespace bench {
namespace {

constexpr const char* full_repetitions = "7";
constexpr double least_full_seconds = 0.002;  // of a repetition, as measure.cpp chooses it

struct Rule {
  const char *name, *pattern, *takes;
};

// For other values Google Benchmark aborts, or prints its help and reports success.
constexpr Rule rules[] = {
    {"repetitions", "^[1-9][0-9]{0,5}$", "1 to 999999"},
    {"min_time", "^([0-9]*\\.?[0-9]+(e-?[0-9])?s?|[1-9][0-9]*x)$", "a number of seconds"},
    {"format", "^(console|json)$", "console or json"},
    {"out_format", "^(console|json|csv)$", "console, json or csv"},
    {"time_unit", "^(ns|us|ms|s)$", "ns, us, ms or s"},
    {"color", ".", "auto, true or false"},
};

// POSIX's regular expressions, because <regex> would triple this file's compile time.
bool matches(const std::string& text, const char* pattern) {
  regex_t compiled;
  if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0) throw std::bad_alloc();
  const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return found;
}

void require_valid(const std::string& flag) {
  for (const Rule& rule : rules) {
    const std::string start = std::string("--benchmark_") + rule.name + "=";
    if (flag.rfind(start, 0) == 0 && !matches(flag.substr(start.size()), rule.pattern)) {
      throw std::invalid_argument(flag + ": this flag takes " + rule.takes);
    }
  }
}

}  // namespace

std::string flag_value(const std::vector<std::string>& flags, const std::string& name,
                       const std::string& otherwise) {
  const std::string start = "--benchmark_" + name + "=";
  for (auto flag = flags.rbegin(); flag != flags.rend(); ++flag) {
    if (flag->rfind(start, 0) == 0) return flag->substr(start.size());
  }
  return otherwise;
}

bool hurries(const std::vector<std::string>& flags) {
  const std::string time = flag_value(flags, "min_time", "1s");  // "5x" is a number of calls
  const auto is_dry = [](const auto& flag) { return flag.rfind("--benchmark_dry_run", 0) == 0; };
  return std::any_of(flags.begin(), flags.end(), is_dry) ||
         std::stoi(flag_value(flags, "repetitions", full_repetitions)) <
             std::stoi(full_repetitions) ||
         time.back() == 'x' || std::stod(time) < least_full_seconds;
}

void pass_on_flags(std::vector<std::string> flags, bool quick) {
  for (const std::string& flag : flags) require_valid(flag);
  const std::string raw_file = flag_value(flags, "out", "");
  if (!raw_file.empty() && !std::filesystem::exists(raw_file)) course::require_writable(raw_file);
  if (holds(raw_file, FullRun::anywhere)) {
    throw std::invalid_argument("'" + raw_file +
                                "' may hold a full run: give --benchmark_out another file");
  }

  // First, so that the user's own value replaces it.
  flags.insert(flags.begin(),
               std::string("--benchmark_repetitions=") + (quick ? "3" : full_repetitions));
  static char program[] = "gpurand_bench";  // Google Benchmark keeps this pointer
  std::vector<char*> arguments{program};
  for (std::string& flag : flags) arguments.push_back(flag.data());
  auto count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  benchmark::Initialize(&count, arguments.data());  // removes those that it knows
  if (count > 1) {
    throw std::invalid_argument(std::string("unknown argument '") + arguments[1] + "'; see --help");
  }
}

}  // namespace bench
