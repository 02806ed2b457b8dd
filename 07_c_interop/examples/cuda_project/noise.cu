#include <cstdio>
#include <gpurand/fill.hpp>

__global__ void print_first(gpurand::position at) {
  printf("GPU: %.9g\n", gpurand::value_at(at, gpurand::normal<float>()));
}

int main() try {
  auto generator = gpurand::generator::for_owner(/*seed=*/1, /*owner=*/0);
  generator.next(2);  // streams 0 and 1 are set aside
  const gpurand::position at = generator.next();

  float noise[100];
  gpurand::fill(at, gpurand::normal<float>(), noise, 100, gpurand::cpu());
  std::printf("CPU: %.9g\n", noise[0]);

  print_first<<<1, 1>>>(at);
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaDeviceSynchronize();
  if (status != cudaSuccess) std::printf("GPU: %s\n", cudaGetErrorString(status));
} catch (const gpurand::error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
