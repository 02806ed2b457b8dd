// A kernel sets up its states from a constant seed at every launch.
#include <curand_kernel.h>

__global__ void add_noise(float* values) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  curandState state;
  curand_init(1234, id, 0, &state);
  values[id] += curand_normal(&state);
}

int main() {
  float* values = nullptr;
  cudaMalloc(&values, 1024 * sizeof(float));
  cudaMemset(values, 0, 1024 * sizeof(float));
  for (int step = 0; step < 10; ++step) add_noise<<<4, 256>>>(values);
  cudaDeviceSynchronize();
}
