// The GPU's fills of doubles, with one set of parameters. modules.cuh says why they have a file.
#include "gpu/modules.cuh"

namespace gpurand::detail {

#define INSTANTIATE(Map, ...) \
  template void run_on_gpu(const job_in<kernel_file::doubles, Map>&, target);
GPURAND_FOR_EACH_MAP(INSTANTIATE)

}  // namespace gpurand::detail
