/* A program for cuRAND's host API, which knows nothing of gpurand. It needs no GPU. */
#include <curand.h>
#include <stdio.h>

int main(void) {
  curandGenerator_t generator;
  unsigned words[2];
  curandStatus_t status = curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  if (status == CURAND_STATUS_SUCCESS) status = curandSetPseudoRandomGeneratorSeed(generator, 1);
  if (status == CURAND_STATUS_SUCCESS) status = curandGenerate(generator, words, 2);
  if (status != CURAND_STATUS_SUCCESS) {
    fprintf(stderr, "cuRAND status %d\n", (int)status);
    return 1;
  }
  printf("%08x %08x\n", words[0], words[1]);
  return curandDestroyGenerator(generator) != CURAND_STATUS_SUCCESS;
}
