// A kernel is given the host's own array.
#include <vector>

__global__ void twice(float* values) { values[threadIdx.x] *= 2; }

int main() {
  std::vector<float> values(256, 1);
  twice<<<1, 256>>>(values.data());
  cudaDeviceSynchronize();
}
