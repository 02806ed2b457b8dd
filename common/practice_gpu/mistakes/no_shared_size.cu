// The launch gives the size of its shared memory in floats, and not in bytes.
__global__ void reverse(float* out) {
  extern __shared__ float tile[];
  tile[threadIdx.x] = static_cast<float>(threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

int main() {
  float* out = nullptr;
  cudaMalloc(&out, 1024 * sizeof(float));
  reverse<<<1, 1024, 1024>>>(out);
  cudaDeviceSynchronize();
}
