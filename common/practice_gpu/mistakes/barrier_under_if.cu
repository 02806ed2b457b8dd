// Only the threads that have an element come to the barrier.
// [mistake]
__global__ void reverse(float* out, unsigned n) {
  __shared__ float tile[256];
  if (threadIdx.x < n) {
    tile[threadIdx.x] = static_cast<float>(threadIdx.x);
    __syncthreads();
    out[threadIdx.x] = tile[n - 1 - threadIdx.x];
  }
}
// [/mistake]

int main() {
  float* out = nullptr;
  cudaMalloc(&out, 100 * sizeof(float));
  reverse<<<1, 256>>>(out, 100);
  cudaDeviceSynchronize();
}
