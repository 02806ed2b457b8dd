// The ways in which a run ends: with findings, at a limit, at something that the practice GPU
// lacks, or by a signal.
#pragma once

#include <cstdint>
#include <string>

namespace practice {

void fail_at_exit();

// One line on standard error, which is no finding.
void remark(const std::string& text);

// Ends the program with status 2.
[[noreturn]] void stop(const std::string& reason);
[[noreturn]] void lacks(const std::string& feature);

// A step is a thread, a word drawn, or an access to device memory. ./course try limits them.
void take_step();
std::uint64_t steps_taken();

}  // namespace practice
