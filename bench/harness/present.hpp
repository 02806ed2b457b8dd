// The results as text. Both forms hold the timed rows and the skipped ones.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "machine.hpp"
#include "measure.hpp"

namespace bench {

// table.cpp: for people.
std::string as_table(const Machine& machine, std::vector<Result> results);

// json.cpp: the stored format that docs/benchmark.md describes.
std::string as_json(const Machine& machine, const std::vector<Result>& results, bool quick,
                    bool partial);

// report.cpp: an installed program has the report's scripts beside it, and runs them on its results
// file. In a checkout, ./course does that.
void report_if_installed(const std::filesystem::path& results, bool verdict_to_stdout);

}  // namespace bench
