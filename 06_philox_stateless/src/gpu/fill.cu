// The GPU's `advance`, and the fills that modules.cuh gives to no other file: those of integers and
// of 16-bit floats.
#include "gpu/modules.cuh"

namespace gpurand::detail {
namespace {

__global__ void advance_kernel(generator* advanced, uint64_t streams) {
  if (streams > advanced->streams_left()) __trap();
  advanced->next_stream += streams;
}

}  // namespace

void advance_on_gpu(generator* advanced, uint64_t streams, target on) {
  const cudaStream_t cuda_stream = cuda_stream_of(on);
  launch(&advance_kernel, 1, 1, cuda_stream, reachable(advanced, cuda_stream), streams);
}

#define INSTANTIATE(Map, ...) \
  template void run_on_gpu(const job_in<kernel_file::others, Map>&, target);
GPURAND_FOR_EACH_MAP(INSTANTIATE)

}  // namespace gpurand::detail
