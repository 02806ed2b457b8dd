// Dropout copies its state into a local variable, and never stores it back.
#include <curand_kernel.h>

__global__ void set_up(curandState* states) {
  curand_init(1234, threadIdx.x, 0, &states[threadIdx.x]);
}

// [mistake]
__global__ void dropout(curandState* states, float* mask) {
  curandState state = states[threadIdx.x];
  mask[threadIdx.x] = curand_uniform(&state) > 0.5f;
}
// [/mistake]

int main() {
  constexpr int n = 1000;
  curandState* states = nullptr;
  float* mask = nullptr;
  cudaMalloc(&states, n * sizeof(curandState));
  cudaMalloc(&mask, n * sizeof(float));
  set_up<<<1, n>>>(states);
  dropout<<<1, n>>>(states, mask);
  dropout<<<1, n>>>(states, mask);
  cudaDeviceSynchronize();
}
