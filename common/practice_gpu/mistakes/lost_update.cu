// Every thread adds to one count, with no atomic.
__global__ void count(unsigned* total) { *total += 1; }

int main() {
  unsigned* total = nullptr;
  cudaMalloc(&total, sizeof *total);
  cudaMemset(total, 0, sizeof *total);
  count<<<4, 256>>>(total);
  cudaDeviceSynchronize();
}
