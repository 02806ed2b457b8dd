// A puzzle: dropout and its backward pass, with no stored mask. README.md has the task.
#include <gpurand/distributions.hpp>

#include "cuda_check.hpp"

// y[i] is 0 if element i is dropped, and otherwise x[i] / (1 - p).
__global__ void forward(gpurand::position at, float p, const float* x, float* y, unsigned n) {
  // Your code goes here.
}

// slope[i] comes in as the slope of y[i]. Change it, in place, into the slope of x[i].
__global__ void backward(gpurand::position at, float p, float* slope, unsigned n) {
  // Your code goes here.
}

// The checker calls these. Leave them as they are. The backward pass has only 128 threads.
void launch_forward(gpurand::position at, float p, const float* x, float* y, unsigned n) {
  CUDA_LAUNCH(forward<<<(n + 255) / 256, 256>>>(at, p, x, y, n));
}

void launch_backward(gpurand::position at, float p, float* slope, unsigned n) {
  CUDA_LAUNCH(backward<<<2, 64>>>(at, p, slope, n));
}
