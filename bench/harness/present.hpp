// The results as text. Both forms hold the timed rows and the skipped ones.
#pragma once

#include <string>
#include <vector>

#include "machine.hpp"
#include "measure.hpp"

namespace bench {

// table.cpp: for people.
std::string as_table(const Machine& machine, std::vector<Result> results);

// json.cpp: the stored format that docs/benchmark.md describes.
std::string as_json(const Machine& machine, const std::vector<Result>& results, bool quick);

}  // namespace bench
