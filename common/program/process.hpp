// Runs another program. No shell sees its arguments.
#pragma once

#include <vector>

namespace course {

// Whether the command, which is looked for on PATH, ran and succeeded. The two descriptors become
// its standard input and output.
bool run_program(std::vector<const char*> command, int input, int output);

}  // namespace course
