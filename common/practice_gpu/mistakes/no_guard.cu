// 1,024 threads set up 100 states.
#include <curand_kernel.h>

// [mistake]
__global__ void set_up(curandState* states) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(1234, id, 0, &states[id]);
}

int main() {
  curandState* states = nullptr;
  cudaMalloc(&states, 100 * sizeof(curandState));
  set_up<<<1, 1024>>>(states);
  cudaDeviceSynchronize();
}
// [/mistake]
