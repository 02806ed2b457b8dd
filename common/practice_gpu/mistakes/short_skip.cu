// Each thread skips 100 words for every earlier thread, and then draws 200.
#include <curand_kernel.h>

__global__ void throw_darts(unsigned* hits) {
  constexpr unsigned darts = 100;
  curandStatePhilox4_32_10_t state;
  curand_init(1234, 0, threadIdx.x * darts, &state);
  for (unsigned dart = 0; dart < darts; ++dart) {
    const float x = curand_uniform(&state), y = curand_uniform(&state);
    if (x * x + y * y < 1) atomicAdd(hits, 1);
  }
}

int main() {
  unsigned* hits = nullptr;
  cudaMalloc(&hits, sizeof *hits);
  cudaMemset(hits, 0, sizeof *hits);
  throw_darts<<<1, 256>>>(hits);
  cudaDeviceSynchronize();
}
