#include "gpu_fill.cuh"

namespace gpurand::detail {

void require_success(cudaError_t status) {
  if (status == cudaSuccess) return;
  int devices = 0;
  const bool has_gpu = cudaGetDeviceCount(&devices) == cudaSuccess && devices > 0;
  cudaGetLastError();  // this error is ours to report, so the caller must not find it later
  throw error(has_gpu ? errc::cuda_failure : errc::no_gpu, cudaGetErrorString(status));
}

// A kernel that touched memory out of its reach would ruin the context for the rest of the process.
void require_gpu_memory(const void* pointer) {
  cudaPointerAttributes attributes{};
  require_success(cudaPointerGetAttributes(&attributes, pointer));
  if (attributes.type == cudaMemoryTypeUnregistered) throw error(errc::host_memory);
  if (attributes.type == cudaMemoryTypeDevice && attributes.devicePointer == nullptr) {
    int current = 0;  // a thread that has no context yet sees no address on its own card either
    require_success(cudaGetDevice(&current));
    if (attributes.device != current) throw error(errc::other_gpu);
  }
}

#define INSTANTIATE(D) template void run_on_gpu(const job<D>&, target);
GPURAND_FOR_EACH_DISTRIBUTION(INSTANTIATE)

}  // namespace gpurand::detail
