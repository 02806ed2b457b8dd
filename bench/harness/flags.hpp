// Google Benchmark's own flags, --benchmark_NAME=VALUE.
#pragma once

#include <string>
#include <vector>

namespace bench {

// The last value given for NAME, or `otherwise`.
std::string flag_value(const std::vector<std::string>& flags, const std::string& name,
                       const std::string& otherwise);

// Do the flags, once pass_on_flags has accepted them, ask for less timing than a full run has?
bool hurries(const std::vector<std::string>& flags);

// Hands the flags over. Throws std::invalid_argument for an unknown flag or a bad value.
void pass_on_flags(std::vector<std::string> flags, bool quick);

}  // namespace bench
