// The numbers of a command line. Each parser throws std::invalid_argument with the cause.
#pragma once

#include <cstdint>
#include <string>

namespace course {

// Any whole number below 2^64, exactly: 10000000, 10,000,000, 1e7, 10M, 2^28 or 0xff.
std::uint64_t parse_whole_number(const std::string& text);

// A share from 0 to 1: 0.3 or 30%.
double parse_share(const std::string& text);

}  // namespace course
