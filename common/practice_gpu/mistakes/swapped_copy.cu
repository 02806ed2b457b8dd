// The two pointers of a copy are swapped.
#include <cuda_runtime.h>

int main() {
  float on_host[4] = {}, *on_gpu = nullptr;
  cudaMalloc(&on_gpu, sizeof on_host);
  cudaMemcpy(on_host, on_gpu, sizeof on_host, cudaMemcpyHostToDevice);
}
