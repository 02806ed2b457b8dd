// Fills an array from any of the three generators. A draw is the work of a whole block, so the
// usual `if (i < n)` may guard only the store: a thread that skipped the draw would leave a hole in
// the state, and miss a barrier.
#include "generators.cuh"

namespace mtgp_shared {
namespace {

// [kernel]
template <class Generator>
__global__ void draw_uniforms(curandStateMtgp32* states, std::uint64_t draws, float* out,
                              std::size_t n) {
  Generator generator(states);
  std::size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  for_each_draw(generator, draws, [&](std::uint32_t word) {
    if (i < n) out[i] = to_uniform(word);
    i += gridDim.x * blockDim.x;
  });
  generator.store();
}
// [/kernel]

}  // namespace

template <class Generator>
void fill(States& states, float* out, std::size_t n, cudaStream_t cuda_stream, unsigned threads) {
  const unsigned blocks = states.blocks();
  curandStateMtgp32* checked = states.for_launch<Generator>(blocks, threads);
  if (n == 0) return;
  const std::uint64_t draws = (n - 1) / (blocks * threads) + 1;
  states.order().wait(cuda_stream);
  CUDA_LAUNCH(draw_uniforms<Generator>
              <<<blocks, threads, 0, cuda_stream>>>(checked, draws, out, n));
  states.order().record(cuda_stream);
}

template void fill<StockGenerator>(States&, float*, std::size_t, cudaStream_t, unsigned);
template void fill<SharedGenerator>(States&, float*, std::size_t, cudaStream_t, unsigned);
template void fill<TunedGenerator>(States&, float*, std::size_t, cudaStream_t, unsigned);

}  // namespace mtgp_shared
