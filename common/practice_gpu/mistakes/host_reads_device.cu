// The host prints an element of a device array.
#include <cstdio>

__global__ void answer(int* out) { *out = 42; }

int main() {
  int* out = nullptr;
  cudaMalloc(&out, sizeof *out);
  answer<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d\n", *out);
}
