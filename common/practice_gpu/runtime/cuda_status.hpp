#pragma once

#include <cuda_runtime_api.h>

namespace practice {

// Returns the status, and keeps a failure for this host thread's next cudaGetLastError().
cudaError_t noted(cudaError_t status);

}  // namespace practice
