// Thread 0 draws a number for its block, and the others read it without waiting.
#include <curand_kernel.h>

// [mistake]
__global__ void shift(float* out) {
  __shared__ float amount;
  if (threadIdx.x == 0) {
    curandState state;
    curand_init(1234, blockIdx.x, 0, &state);
    amount = curand_uniform(&state);
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = amount;
}
// [/mistake]

int main() {
  float* out = nullptr;
  cudaMalloc(&out, 1024 * sizeof(float));
  shift<<<4, 256>>>(out);
  cudaDeviceSynchronize();
}
