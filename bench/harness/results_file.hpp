// Where a run's results go. A full run takes minutes, so nothing less may take its place.
#pragma once

#include <filesystem>

namespace bench {

bool holds_full_run(const std::filesystem::path& file);

// FOLDER/results.json, or FOLDER/partial/results.json where this run is less than the one there.
// It creates the folder, and throws if the file can't be written.
std::filesystem::path results_path(std::filesystem::path folder, bool is_partial, bool has_card);

}  // namespace bench
