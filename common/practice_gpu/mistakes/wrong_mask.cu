// All 32 threads call __syncwarp, with a mask that names only half of them.
__global__ void meet(unsigned mask) { __syncwarp(mask); }

int main() {
  meet<<<1, 32>>>(0xffff);
  cudaDeviceSynchronize();
}
