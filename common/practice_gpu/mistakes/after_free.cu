// A kernel writes to an array that has been freed.
__global__ void clear(float* out) { out[threadIdx.x] = 0; }

int main() {
  float* out = nullptr;
  cudaMalloc(&out, 256 * sizeof(float));
  cudaFree(out);
  clear<<<1, 256>>>(out);
  cudaDeviceSynchronize();
}
