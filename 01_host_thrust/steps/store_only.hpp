// Apart from host_thrust.hpp, so that nvcc need not read Thrust's headers in this lesson.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

namespace host_thrust {

// Stores `value` in n floats of device memory.
void store_only(float value, float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

}  // namespace host_thrust
