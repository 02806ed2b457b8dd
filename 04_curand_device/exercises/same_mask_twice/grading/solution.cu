// A draw moves on the state that it is given. A local copy is quick, since it lives in registers,
// but it ends with the thread: unless it is written back, the next launch repeats the draw.
#include "threads.cuh"  // first: it lets the CPU call cuRAND's device functions too

#include <curand_kernel.h>

// Sets values[i] to zero with probability p.
__host__ __device__ void drop_element(std::size_t i, curandState* states, float p, float* values) {
  curandState state = states[i];
  const float u = curand_uniform(&state);
  // Before the branch. Saved only for dropped elements, the kept ones would be kept for ever.
  states[i] = state;
  if (u > p) return;
  values[i] = 0;
}

// The checker's way in. Leave it as it is.
void dropout(curandState* states, float p, float* values, std::size_t n) {
  course::run_threads<drop_element>(n, states, p, values);
}
