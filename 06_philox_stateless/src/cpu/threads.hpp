// Shares a fill's batches among the library's own threads.
#pragma once

#include <cstddef>
#include <functional>

namespace gpurand::detail {

using batch_function = std::function<void(std::size_t batch)>;

// Calls run(0) to run(batches - 1) in any order, and returns when all are done.
void for_each_batch(std::size_t batches, const batch_function& run);

}  // namespace gpurand::detail
