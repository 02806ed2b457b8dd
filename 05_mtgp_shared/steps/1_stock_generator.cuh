// MTGP32 as cuRAND ships it, behind the interface that all three generators share. The state and
// the parameters stay in global memory, and every draw goes there for them. curand() holds two
// barriers, so every thread of the block must make every call.
// Run it alone: ./course run 05 --step 1
#pragma once

#include <curand_kernel.h>

#include "mtgp_shared.hpp"

namespace mtgp_shared {

class StockGenerator {
 public:
  static constexpr unsigned min_threads = 1;

  __device__ explicit StockGenerator(curandStateMtgp32* states) : state_(&states[blockIdx.x]) {}
  __device__ std::uint32_t next() { return curand(state_); }
  __device__ uint4 next4() { return {next(), next(), next(), next()}; }
  __device__ void store() {}  // the state never left global memory

 private:
  curandStateMtgp32* state_;
};

}  // namespace mtgp_shared
