// Rows that move a workload's bytes and compute nothing.
#pragma once

#include <cstddef>
#include <string>

namespace bench {

// limit_copy for n items that are each read and written once. They must fill whole floats.
void add_copy_limit(const std::string& workload, std::size_t n, std::size_t item_bytes);

}  // namespace bench
