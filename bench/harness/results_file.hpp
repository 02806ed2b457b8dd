// The stored format that docs/benchmark.md describes, and where a run's file goes.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "machine.hpp"
#include "measure.hpp"

namespace bench {

std::string as_json(const Machine& machine, const std::vector<Result>& results, bool quick,
                    bool partial);

// A full run takes minutes, so nothing less may take its place. The path is FOLDER/results.json, or
// FOLDER/partial/results.json where this run is less than the one there. This creates the folder,
// and throws if the file can't be written.
std::filesystem::path results_path(std::filesystem::path folder, bool is_partial, bool has_card);

}  // namespace bench
