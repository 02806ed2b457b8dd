// Two generators of the host API have one seed.
#include <cuda_runtime.h>
#include <curand.h>

int main() {
  float* noise = nullptr;
  cudaMalloc(&noise, 1000 * sizeof(float));
  for (int rank = 0; rank < 2; ++rank) {
    curandGenerator_t generator = nullptr;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
    curandSetPseudoRandomGeneratorSeed(generator, 1234);
    curandGenerateUniform(generator, noise, 1000);
    curandDestroyGenerator(generator);
  }
}
