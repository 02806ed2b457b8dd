// A sum that trusts the threads of a warp to run in step, as those of old cards did.
__global__ void sum(int* out) {
  __shared__ volatile int parts[32];
  parts[threadIdx.x] = 1;
  __syncthreads();
  for (unsigned half = 16; half > 0; half /= 2) {
    if (threadIdx.x < half) parts[threadIdx.x] = parts[threadIdx.x] + parts[threadIdx.x + half];
  }
  if (threadIdx.x == 0) *out = parts[0];
}

int main() {
  int* out = nullptr;
  cudaMalloc(&out, sizeof *out);
  sum<<<1, 32>>>(out);
  cudaDeviceSynchronize();
}
