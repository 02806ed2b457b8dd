#include "dropout.hpp"
#include "gpu_fill.cuh"

namespace gpurand::detail {

// A thread that both loads and stores 16 bytes has enough to do.
template <>
inline constexpr unsigned blocks_per_thread<dropout<f32>> = 1;

template void run_on_gpu(const job<dropout<f32>>&, target);
template void run_on_gpu(const job<dropout<f16>>&, target);
template void run_on_gpu(const job<dropout<bf16>>&, target);

}  // namespace gpurand::detail
