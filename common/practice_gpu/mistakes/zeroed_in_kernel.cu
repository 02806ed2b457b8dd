// One thread sets a sum to 0 while the others are already adding to it.
__global__ void count(unsigned* out) {
  __shared__ unsigned total;
  if (threadIdx.x == 0) total = 0;
  atomicAdd(&total, 1);
  __syncthreads();
  if (threadIdx.x == 0) *out = total;
}

int main() {
  unsigned* out = nullptr;
  cudaMalloc(&out, sizeof *out);
  count<<<1, 256>>>(out);
  cudaDeviceSynchronize();
}
