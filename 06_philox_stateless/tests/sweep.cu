#include "cuda_check.hpp"
#include "sweep.hpp"

namespace {

__global__ void write_pieces(bool fast, std::uint32_t first, Pieces* out) {
  const std::uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = fast ? pieces_of<true>(first + i) : pieces_of<false>(first + i);
}

}  // namespace

void pieces_on_gpu(bool fast, std::uint32_t first, Pieces* out, std::uint32_t n) {
  write_pieces<<<n / 256, 256>>>(fast, first, out);
  CUDA_CHECK(cudaGetLastError());
}
