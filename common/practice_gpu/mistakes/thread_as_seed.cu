// Each thread's number is its seed.
#include <curand_kernel.h>

// [mistake]
__global__ void fill(float* out) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  curandState state;
  curand_init(id, 0, 0, &state);
  out[id] = curand_uniform(&state);
}
// [/mistake]

int main() {
  float* out = nullptr;
  cudaMalloc(&out, 1000 * sizeof(float));
  fill<<<4, 250>>>(out);
  cudaDeviceSynchronize();
}
