// Load, draw, store. The ring crosses global memory twice a launch instead of five times a draw,
// so staging pays when a launch draws many times.
#include "../mtgp_ring.hpp"
#include "cuda_check.hpp"

// Block b runs generator b, and writes its draws * blockDim.x words after those of block b - 1.
__global__ void draw_kernel(const mtgp::Parameters* all_parameters, mtgp::State* states,
                            unsigned draws, std::uint32_t* out) {
  __shared__ mtgp::Parameters parameters;
  __shared__ std::uint32_t ring[mtgp::ring_words];
  mtgp::State& state = states[blockIdx.x];

  if (threadIdx.x == 0) parameters = all_parameters[blockIdx.x];
  // The ring has more words than the block has threads. With this stride the loads coalesce.
  for (unsigned k = threadIdx.x; k < mtgp::ring_words; k += blockDim.x) ring[k] = state.ring[k];
  unsigned offset = state.offset;
  __syncthreads();  // each thread reads what others have loaded

  out += std::size_t{blockIdx.x} * draws * blockDim.x;
  for (std::size_t draw = 0; draw < draws; ++draw) {
    out[draw * blockDim.x + threadIdx.x] = mtgp::step(parameters, ring, offset + threadIdx.x);
    offset = (offset + blockDim.x) % mtgp::ring_words;
    __syncthreads();  // the next draw, or the store below, reads the words of this one
  }

  // Shared memory ends with the block. Without this, every launch would repeat the first.
  for (unsigned k = threadIdx.x; k < mtgp::ring_words; k += blockDim.x) state.ring[k] = ring[k];
  if (threadIdx.x == 0) state.offset = offset;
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
