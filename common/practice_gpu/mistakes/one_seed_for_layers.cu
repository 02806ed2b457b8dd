// Two layers have states of their own, from one seed.
#include <curand_kernel.h>

__global__ void set_up(unsigned long long seed, curandState* states) {
  curand_init(seed, threadIdx.x, 0, &states[threadIdx.x]);
}

__global__ void dropout(curandState* states, float* mask) {
  mask[threadIdx.x] = curand_uniform(&states[threadIdx.x]) > 0.5f;
}

int main() {
  constexpr int n = 256, layers = 2;
  curandState* states[layers];
  float* mask = nullptr;
  cudaMalloc(&mask, n * sizeof(float));
  for (curandState*& layer : states) {
    cudaMalloc(&layer, n * sizeof(curandState));
    set_up<<<1, n>>>(1234, layer);
  }
  for (curandState* layer : states) dropout<<<1, n>>>(layer, mask);
  cudaDeviceSynchronize();
}
