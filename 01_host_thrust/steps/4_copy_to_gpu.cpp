// Numbers made on the CPU must cross the bus before a kernel can read them. The GPU reads pinned
// memory directly, while pageable memory goes through a buffer of the driver's. The risk is
// overwriting the host's buffer while a copy is still reading it.
// Run it alone: ./course run 01 --step 4
#include "cuda_check.hpp"
#include "host_thrust.hpp"

namespace host_thrust {

HostBuffer::HostBuffer(HostMemory memory, std::size_t size) : data_(nullptr, nullptr), size_(size) {
  if (size > SIZE_MAX / sizeof(float)) throw std::length_error("the buffer's size overflows");
  if (size == 0) return;
  if (memory == HostMemory::pinned) {
    float* pinned = nullptr;
    CUDA_CHECK(cudaMallocHost(&pinned, size * sizeof(float)));
    data_ = {pinned, [](float* data) { cudaFreeHost(data); }};
  } else {
    data_ = {new float[size], [](float* data) { delete[] data; }};
  }
}

CopyToGpu::CopyToGpu(std::uint64_t seed, HostMemory memory)
    : generator_(seed), memory_(memory), staging_(memory, 0) {}

void CopyToGpu::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  if (n == 0) return;
  if (staging_.size() < n) staging_ = HostBuffer(memory_, n);  // kept, since pinning is slow
  generator_.fill(staging_.data(), n);
  CUDA_CHECK(cudaMemcpyAsync(out, staging_.data(), n * sizeof(float), cudaMemcpyHostToDevice,
                             cuda_stream));
  CUDA_CHECK(cudaStreamSynchronize(cuda_stream));  // the next call overwrites the buffer
}

}  // namespace host_thrust
