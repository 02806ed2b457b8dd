// A function draws from a copy of its caller's state.
#include <curand_kernel.h>

__device__ float kick(curandState state) { return curand_normal(&state); }

__global__ void walk(float* ends) {
  curandState state;
  curand_init(1234, threadIdx.x, 0, &state);
  ends[threadIdx.x] = kick(state) + kick(state);
}

int main() {
  float* ends = nullptr;
  cudaMalloc(&ends, 256 * sizeof(float));
  walk<<<1, 256>>>(ends);
  cudaDeviceSynchronize();
}
