// A launcher is the border between C and CUDA C++. Only plain types cross it, errors cross it as
// numbers, and it checks everything before it changes anything.
#include <cuda_runtime.h>

#include <gpurand/distributions.hpp>

enum Status { status_ok = 0, status_bad_argument = 1, status_cuda_error = 2 };

constexpr unsigned threads_per_block = 256;

__global__ void zero_share_kernel(std::uint64_t seed, std::uint64_t stream, float p, float* values,
                                  std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n && gpurand::value_at({seed, stream, i}, gpurand::bernoulli(p))) values[i] = 0;
}

// extern "C" gives the symbol its plain name; the body is still C++. `cuda_stream` is a
// cudaStream_t, passed as void* so that the C caller needs no CUDA header.
extern "C" int zero_share(std::uint64_t seed, std::uint64_t* next_stream, float p, float* values,
                          std::size_t n, void* cuda_stream) {
  if (!(p >= 0 && p <= 1)) return status_bad_argument;  // written so, to refuse NaN as well
  if (next_stream == nullptr || (values == nullptr && n > 0)) return status_bad_argument;

  if (n > 0) {
    // Clears any error of the caller's, which would otherwise be taken for ours. To leave it there
    // for the caller to find, launch with cudaLaunchKernel, which returns a status of its own.
    cudaGetLastError();
    const auto blocks = static_cast<unsigned>((n - 1) / threads_per_block + 1);
    zero_share_kernel<<<blocks, threads_per_block, 0, static_cast<cudaStream_t>(cuda_stream)>>>(
        seed, *next_stream, p, values, n);
    if (cudaGetLastError() != cudaSuccess) return status_cuda_error;
  }
  ++*next_stream;  // the kernel has its own copy, so there is nothing to wait for
  return status_ok;
}
