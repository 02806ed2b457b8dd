// The ring is half moved into shared memory. README.md has the task.
#include "../mtgp_ring.hpp"
#include "cuda_check.hpp"

// Block b runs generator b, and writes its draws * blockDim.x words after those of block b - 1.
__global__ void draw_kernel(const mtgp::Parameters* all_parameters, mtgp::State* states,
                            unsigned draws, std::uint32_t* out) {
  __shared__ mtgp::Parameters parameters;
  __shared__ std::uint32_t ring[mtgp::ring_words];
  mtgp::State& state = states[blockIdx.x];

  if (threadIdx.x == 0) parameters = all_parameters[blockIdx.x];
  ring[threadIdx.x] = state.ring[threadIdx.x];
  unsigned offset = state.offset;
  __syncthreads();

  out += std::size_t{blockIdx.x} * draws * blockDim.x;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    out[draw * blockDim.x + threadIdx.x] = mtgp::step(parameters, ring, offset + threadIdx.x);
    offset = (offset + blockDim.x) % mtgp::ring_words;
    __syncthreads();
  }
}

// The checker's way in. Leave the rest as it is.
void launch_draws(unsigned blocks, unsigned threads, const mtgp::Parameters* parameters,
                  mtgp::State* states, unsigned draws, std::uint32_t* out) {
  draw_kernel<<<blocks, threads>>>(parameters, states, draws, out);
  CUDA_CHECK(cudaGetLastError());
}

std::size_t shared_bytes() {
  cudaFuncAttributes attributes{};
  CUDA_CHECK(cudaFuncGetAttributes(&attributes, draw_kernel));
  return attributes.sharedSizeBytes;
}
