#include "cpu_fill.hpp"
#include "dropout.hpp"

namespace gpurand::detail {

template void run_on_cpu(const job<dropout<f32>>&);
template void run_on_cpu(const job<dropout<f16>>&);
template void run_on_cpu(const job<dropout<bf16>>&);

}  // namespace gpurand::detail
