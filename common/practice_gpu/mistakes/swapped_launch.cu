// The blocks and the threads are swapped, which works until n passes 262,144.
#include <curand_kernel.h>

__global__ void fill(float* out, unsigned n) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;
  curandStatePhilox4_32_10_t state;
  curand_init(1234, id, 0, &state);
  out[id] = curand_uniform(&state);
}

int main() {
  float* out = nullptr;
  // [mistake]
  const unsigned n = 262145, threads = 256, blocks = (n + threads - 1) / threads;
  cudaMalloc(&out, n * sizeof(float));
  fill<<<threads, blocks>>>(out, n);
  // [/mistake]
  return cudaDeviceSynchronize();
}
