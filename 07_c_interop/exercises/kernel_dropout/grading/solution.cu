// The mask is a function of the position and the element, so it never needs to be stored. Both
// passes call that one function, and so they can't disagree, whatever their launch shapes.
#include <gpurand/distributions.hpp>

#include "cuda_check.hpp"

__device__ float dropped_or_scaled(float value, gpurand::position at, float p, unsigned i) {
  const float u = gpurand::value_at({at.seed, at.stream, at.index + i}, gpurand::uniform<float>());
  // Choose, and don't multiply by 0 or 1. At p = 1 the scale is infinite, and 0 times that is NaN.
  return u < p ? 0 : value / (1 - p);
}

__global__ void forward(gpurand::position at, float p, const float* x, float* y, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = dropped_or_scaled(x[i], at, p, i);
}

__global__ void backward(gpurand::position at, float p, float* slope, unsigned n) {
  const unsigned threads = gridDim.x * blockDim.x;
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += threads) {
    slope[i] = dropped_or_scaled(slope[i], at, p, i);
  }
}

void launch_forward(gpurand::position at, float p, const float* x, float* y, unsigned n) {
  CUDA_LAUNCH(forward<<<(n + 255) / 256, 256>>>(at, p, x, y, n));
}

void launch_backward(gpurand::position at, float p, float* slope, unsigned n) {
  CUDA_LAUNCH(backward<<<2, 64>>>(at, p, slope, n));
}
