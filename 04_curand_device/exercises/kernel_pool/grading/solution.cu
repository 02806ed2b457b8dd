// The threads take turns at the elements. At each pass of the loop, the 32 threads of a warp store
// 32 neighbouring words, which fill 4 sectors exactly.
#include <curand_kernel.h>

#include "cuda_check.hpp"

__global__ void fill(curandState* states, unsigned pool_size, unsigned* out, unsigned n) {
  const unsigned s = blockIdx.x * blockDim.x + threadIdx.x;
  curandState state = states[s];  // the copy lives in registers, so a draw costs no memory
  for (unsigned i = s; i < n; i += pool_size) out[i] = curand(&state);
  states[s] = state;
}

void launch_fill(curandState* states, unsigned pool_size, unsigned* out, unsigned n) {
  CUDA_LAUNCH(fill<<<pool_size / 256, 256>>>(states, pool_size, out, n));
}
