// Lesson 05's traps, as kernels of one block. Don't copy them: each one is wrong on purpose.
#pragma once

#include <vector>

#include "mtgp_shared.hpp"

namespace mtgp_shared {

// One uniform from each of the first n of 256 threads, while the others return early. CUDA does not
// say what a card then does, and it may hang. So an n below 256 is only for the practice GPU.
std::vector<float> draw_in_some_threads(States& states, unsigned n);

// One uniform from each of 256 threads. The state is staged in shared memory, and never stored.
std::vector<float> draw_without_store(States& states);

}  // namespace mtgp_shared
