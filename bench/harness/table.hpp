// The timed rows and the skipped ones, as text for people.
#pragma once

#include <string>
#include <vector>

#include "machine.hpp"
#include "measure.hpp"

namespace bench {

std::string as_table(const Machine& machine, std::vector<Result> results);

}  // namespace bench
