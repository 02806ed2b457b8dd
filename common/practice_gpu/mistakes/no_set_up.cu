// A kernel draws from states that curand_init never saw.
#include <curand_kernel.h>

// [mistake]
__global__ void fill(curandState* states, float* out) {
  out[threadIdx.x] = curand_uniform(&states[threadIdx.x]);
}

int main() {
  curandState* states = nullptr;
  float* out = nullptr;
  cudaMalloc(&states, 256 * sizeof(curandState));
  cudaMalloc(&out, 256 * sizeof(float));
  fill<<<1, 256>>>(states, out);
  cudaDeviceSynchronize();
}
// [/mistake]
