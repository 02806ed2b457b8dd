// Dropout drops the same elements at every call. README.md has the task.
#include "threads.cuh"  // first: it lets the CPU call cuRAND's device functions too

#include <curand_kernel.h>

// Sets values[i] to zero with probability p.
__host__ __device__ void drop_element(std::size_t i, curandState* states, float p, float* values) {
  curandState state = states[i];
  const float u = curand_uniform(&state);
  if (u > p) return;
  values[i] = 0;
}

// The checker's way in. Leave it as it is.
void dropout(curandState* states, float p, float* values, std::size_t n) {
  course::run_threads<drop_element>(n, states, p, values);
}
