// The seed of each run goes where the offset belongs.
#include <curand_kernel.h>

__global__ void walk(unsigned long long seed, float* ends) {
  curandState state;
  curand_init(0, threadIdx.x, seed, &state);
  float position = 0;
  for (int step = 0; step < 100; ++step) position += curand_uniform(&state) - 0.5f;
  ends[threadIdx.x] = position;
}

int main() {
  float* ends = nullptr;
  cudaMalloc(&ends, 256 * sizeof(float));
  walk<<<1, 256>>>(7, ends);
  walk<<<1, 256>>>(8, ends);
  cudaDeviceSynchronize();
}
