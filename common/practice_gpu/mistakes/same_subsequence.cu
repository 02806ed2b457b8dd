// The subsequence leaves out the block, so every block draws the same numbers.
#include <curand_kernel.h>

__global__ void fill(float* out) {
  curandStateMRG32k3a state;
  curand_init(1234, threadIdx.x, 0, &state);
  out[blockIdx.x * blockDim.x + threadIdx.x] = curand_uniform(&state);
}

int main() {
  float* out = nullptr;
  cudaMalloc(&out, 128 * 128 * sizeof(float));
  fill<<<128, 128>>>(out);
  cudaDeviceSynchronize();
}
