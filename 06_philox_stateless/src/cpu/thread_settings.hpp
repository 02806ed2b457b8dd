// How many threads a fill may use, and on which cores.
#pragma once

#include <cstddef>

namespace gpurand::detail {

// The caller counts as one.
std::size_t wanted_threads();

// For a new thread, which starts out confined to the cores of the thread that made it.
void use_all_allowed_cores();

}  // namespace gpurand::detail
