// Mistakes that are made on purpose, so that the lesson can show what they do. The first launch of
// either kernel gives the right numbers. The damage shows only in the launch after it.
#include "traps.hpp"

#include <curand_kernel.h>

#include "1_stock_generator.cuh"

namespace mtgp_shared {
namespace {

__global__ void draw_under_if(curandStateMtgp32* state, float* out, unsigned n) {
  if (threadIdx.x >= n) return;  // these threads miss the draw, and the barriers in it
  out[threadIdx.x] = curand_uniform(state);
}

__global__ void draw_and_forget(const curandStateMtgp32* state, float* out) {
  __shared__ curandStateMtgp32 staged;
  if (threadIdx.x == 0) staged = *state;
  __syncthreads();                             // no thread may draw before the copy has arrived
  out[threadIdx.x] = curand_uniform(&staged);  // this moves only the copy, which is then lost
}

}  // namespace

std::vector<float> draw_in_some_threads(States& states, unsigned n) {
  const DeviceArray<float> out(n);
  curandStateMtgp32* checked = states.for_launch<StockGenerator>(1, max_threads);
  states.order().wait(nullptr);
  CUDA_LAUNCH(draw_under_if<<<1, max_threads>>>(checked, out.data(), n));
  states.order().record(nullptr);
  return out.to_host();
}

std::vector<float> draw_without_store(States& states) {
  const DeviceArray<float> out(max_threads);
  const curandStateMtgp32* checked = states.for_launch<StockGenerator>(1, max_threads);
  states.order().wait(nullptr);
  CUDA_LAUNCH(draw_and_forget<<<1, max_threads>>>(checked, out.data()));
  states.order().record(nullptr);
  return out.to_host();
}

}  // namespace mtgp_shared
