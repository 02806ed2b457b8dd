// A program for cuRAND's device API, which knows nothing of gpurand.
#include <curand_kernel.h>

#include <cstdio>

__global__ void print_word() {
  curandStatePhilox4_32_10_t state;
  curand_init(0, 0, 0, &state);
  printf("%08x\n", curand(&state));
}

int main() {
  print_word<<<1, 1>>>();
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  if (status != cudaSuccess) std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  return status != cudaSuccess;
}
