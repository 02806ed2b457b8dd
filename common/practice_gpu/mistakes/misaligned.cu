// A float4 is stored two floats into an array.
__global__ void fill(float* out) { *reinterpret_cast<float4*>(out) = make_float4(1, 2, 3, 4); }

int main() {
  float* out = nullptr;
  cudaMalloc(&out, 8 * sizeof(float));
  fill<<<1, 1>>>(out + 2);
  cudaDeviceSynchronize();
}
