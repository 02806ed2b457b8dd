// The host reads managed memory without waiting for the kernel.
#include <cstdio>

__global__ void answer(int* out) { *out = 42; }

int main() {
  int* out = nullptr;
  cudaMallocManaged(&out, sizeof *out);
  answer<<<1, 1>>>(out);
  std::printf("%d\n", *out);
  cudaDeviceSynchronize();
}
