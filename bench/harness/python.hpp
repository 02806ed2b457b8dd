// Google Benchmark writes JSON but reads none, so whatever reads a results file runs in python3.
#pragma once

#include <filesystem>

namespace bench {

enum class FullRun { anywhere, on_a_card };

// Also true for a file that could not be read, because it is then not safe to replace.
bool holds(const std::filesystem::path& file, FullRun kind);

// An installed program has the report's scripts beside it, and runs them on its results file.
// In a checkout, ./course does that.
void report_if_installed(const std::filesystem::path& results, bool verdict_to_stdout);

}  // namespace bench
