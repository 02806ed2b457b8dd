#pragma once

#include <cuda_runtime_api.h>

#include "memory.hpp"

namespace practice {

cudaError_t allocate_for_user(void** pointer, std::size_t bytes, Space space);
cudaError_t free_for_user(const char* call, void* pointer, bool is_pinned = false);

}  // namespace practice
