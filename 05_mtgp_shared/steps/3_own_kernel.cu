// A kernel such as you would write, on the shared generator: load, draw, store. Every thread takes
// a random walk. All take the same number of steps, since a draw needs the whole block.
// Run it alone: ./course run 05 --step 3
#include "2_shared_generator.cuh"

namespace mtgp_shared {
namespace {

// [kernel]
__global__ void walk(curandStateMtgp32* states, unsigned steps, std::int64_t* ends) {
  SharedGenerator generator(states);  // load
  std::int64_t place = 0;
  for (unsigned step = 0; step < steps; ++step) {
    place += to_uniform(generator.next()) <= 0.5F ? -1 : 1;  // draw
  }
  generator.store();  // store
  ends[blockIdx.x * threads_in_block() + thread_in_block()] = place;
}
// [/kernel]

}  // namespace

void random_walks(States& states, dim3 grid, dim3 block, unsigned steps, std::int64_t* ends,
                  cudaStream_t cuda_stream) {
  curandStateMtgp32* checked = states.for_launch<SharedGenerator>(grid, block);
  states.order().wait(cuda_stream);  // for the last kernel on these states, in any CUDA stream
  CUDA_LAUNCH(walk<<<grid, block, 0, cuda_stream>>>(checked, steps, ends));
  states.order().record(cuda_stream);  // so that the next one can wait for this
}

}  // namespace mtgp_shared
