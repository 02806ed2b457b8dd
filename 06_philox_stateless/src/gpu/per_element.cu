// The GPU's fills with parameters for each element. modules.cuh says why they have a file.
#include "gpu/run.cuh"

namespace gpurand::detail {

#define INSTANTIATE(D, ...) template void run_on_gpu(const job<per_element<D>>&, target);
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE)

}  // namespace gpurand::detail
