#include "cpu_fill.hpp"

namespace gpurand::detail {

#define INSTANTIATE(D) template void run_on_cpu(const job<D>&);
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE)

}  // namespace gpurand::detail
