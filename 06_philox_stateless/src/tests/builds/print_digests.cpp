// Prints where draws.hpp ran, and then each item's digest. It uses a card through CUDA or through
// OpenMP's offload, whichever it is compiled for. With neither, it runs on the CPU.
#include <cstdio>

#include "draws.hpp"

#if defined(_OPENMP)
#include <omp.h>
#endif

namespace {

constexpr unsigned items = 1024;
unsigned long long digests[2 * items];

#if GPURAND_GPU_COMPILER
const char* run() {
  unsigned long long* out = nullptr;
  cudaMalloc(&out, sizeof digests);
  digest_item<<<items / 64, 64>>>(out);
  cudaMemcpy(digests, out, sizeof digests, cudaMemcpyDeviceToHost);
  cudaFree(out);
  const cudaError_t status = cudaGetLastError();
  return status == cudaSuccess ? "card" : cudaGetErrorString(status);
}
#elif defined(_OPENMP)
const char* run() {
  bool on_cpu = true;
#pragma omp target teams distribute parallel for map(from : digests, on_cpu)
  for (unsigned item = 0; item < items; ++item) {
    digest_item(item, digests);
    if (item == 0) on_cpu = omp_is_initial_device();
  }
  return on_cpu ? "cpu" : "card";
}
#else
const char* run() {
  for (unsigned item = 0; item < items; ++item) digest_item(item, digests);
  return "cpu";
}
#endif

}  // namespace

int main() {
  std::puts(run());
  for (std::size_t item = 0; item < items; ++item) std::printf("%016llx\n", digests[2 * item]);
}
