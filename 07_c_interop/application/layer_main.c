/* A whole program in C. It trains on the GPU, or on the CPU if there is none or you give it --cpu.
 * The counts are the same either way. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "steps/c_callers.h"

#ifdef COURSE_PRACTICE_GPU /* which is far slower than a card */
static const int steps = 500;
#else
static const int steps = 10000;
#endif
static const int seed = 1234, units = 4096;
static const float rate = 0.3f;

int main(int argc, char** argv) {
  const bool cpu_only = argc == 2 && strcmp(argv[1], "--cpu") == 0;
  if (argc > 1 && !cpu_only) {
    fputs("gpurand_layer: the only option is --cpu\n", stderr);
    return 2;
  }
  struct cudaDeviceProp gpu;
  const bool on_gpu = !cpu_only && cudaGetDeviceProperties(&gpu, 0) == cudaSuccess;
  layer_counts counts;
  const char* problem = run_layer(seed, rate, units, steps, on_gpu, &counts);
  if (problem) {
    fprintf(stderr, "gpurand_layer: %s\n", problem);
    return 2;
  }
  printf("%d steps of %d units on %s\n", steps, units, on_gpu ? gpu.name : "the CPU");
  printf("share dropped: %.6f; gradients with another mask: %" PRIu64 "\n",
         (double)counts.dropped / units / steps, counts.mismatched);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    fputs("gpurand_layer: cannot write the output; is the disk full?\n", stderr);
    return 2;
  }
  return counts.mismatched == 0 ? 0 : 1;
}
