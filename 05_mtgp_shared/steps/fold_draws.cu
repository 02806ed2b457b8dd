// Many draws in one kernel, used on the spot and never stored: the job that MTGP32 in shared memory
// is for. Each thread folds its words into one, so the compiler can drop none of them.
#include "generators.cuh"

namespace mtgp_shared {
namespace {

// The launch bounds let the compiler spend registers freely: 200 blocks don't fill a big card.
template <class Generator>
__global__ void __launch_bounds__(max_threads, 1)
    fold_words(curandStateMtgp32* states, std::uint64_t draws, std::uint32_t* out) {
  Generator generator(states);
  std::uint32_t folded = 0;
  for_each_draw(generator, draws, [&](std::uint32_t word) { folded = fold(folded, word); });
  generator.store();
  out[blockIdx.x * blockDim.x + threadIdx.x] = folded;
}

}  // namespace

template <class Generator>
void fold_draws(States& states, std::uint64_t draws, std::uint32_t* out, cudaStream_t cuda_stream) {
  const dim3 grid = states.blocks(), block = max_threads;
  curandStateMtgp32* checked = states.for_launch<Generator>(grid, block);
  states.order().wait(cuda_stream);
  CUDA_LAUNCH(fold_words<Generator><<<grid, block, 0, cuda_stream>>>(checked, draws, out));
  states.order().record(cuda_stream);
}

template <class Generator>
std::size_t shared_bytes() {
  cudaFuncAttributes attributes{};
  CUDA_CHECK(cudaFuncGetAttributes(&attributes, fold_words<Generator>));
  return attributes.sharedSizeBytes;
}

template void fold_draws<StockGenerator>(States&, std::uint64_t, std::uint32_t*, cudaStream_t);
template void fold_draws<SharedGenerator>(States&, std::uint64_t, std::uint32_t*, cudaStream_t);
template void fold_draws<TunedGenerator>(States&, std::uint64_t, std::uint32_t*, cudaStream_t);
template std::size_t shared_bytes<StockGenerator>();
template std::size_t shared_bytes<SharedGenerator>();
template std::size_t shared_bytes<TunedGenerator>();

}  // namespace mtgp_shared
