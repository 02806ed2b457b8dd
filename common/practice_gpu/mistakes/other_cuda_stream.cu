// The numbers are made in the default CUDA stream, and read in one that does not wait for it.
#include <cuda_runtime.h>
#include <curand.h>

__global__ void scale(float* values) { values[threadIdx.x] *= 2; }

int main() {
  float* noise = nullptr;
  cudaMalloc(&noise, 256 * sizeof(float));
  cudaStream_t cuda_stream = nullptr;
  cudaStreamCreateWithFlags(&cuda_stream, cudaStreamNonBlocking);
  curandGenerator_t generator = nullptr;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandGenerateUniform(generator, noise, 256);
  scale<<<1, 256, 0, cuda_stream>>>(noise);
  cudaDeviceSynchronize();
}
