#include "dropout.hpp"
#include "gpu_fill.cuh"

namespace gpurand::detail {

template void run_on_gpu(const job<dropout<f32>>&, target);
template void run_on_gpu(const job<dropout<f16>>&, target);
template void run_on_gpu(const job<dropout<bf16>>&, target);

}  // namespace gpurand::detail
