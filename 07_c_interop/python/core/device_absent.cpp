// Stands in for device.cpp in a build without CUDA.
#include "device.hpp"

namespace gpurand::python {

void* cuda::current_context() { return nullptr; }
void cuda::choose_context(void* /*context*/) {}
int cuda::current_card() { return 0; }
void cuda::choose_card(int /*card*/) {}
bool is_capturing(CUstream_st* /*cuda_stream*/) { return false; }
void wait_for_default_stream(int /*device*/) {}

}  // namespace gpurand::python
