#include "cuda_check.hpp"
#include "sweep.hpp"

namespace {

constexpr unsigned threads = 256;

__global__ void write_pieces(bool fast, std::uint32_t first, Pieces* out) {
  const std::uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = fast ? pieces_of<true>(first + i) : pieces_of<false>(first + i);
}

__global__ void write_math(std::uint32_t first, MathValues<float>* out) {
  const std::uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = math_values(__uint_as_float(first + i));
}

}  // namespace

void pieces_on_gpu(bool fast, std::uint32_t first, Pieces* out) {
  CUDA_LAUNCH(write_pieces<<<chunk / threads, threads>>>(fast, first, out));
}

void math_on_gpu(std::uint32_t first, MathValues<float>* out) {
  CUDA_LAUNCH(write_math<<<chunk / threads, threads>>>(first, out));
}
