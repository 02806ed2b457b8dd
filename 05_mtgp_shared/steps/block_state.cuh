// What the shared and the tuned generator have in common: MTGP32's arithmetic, and moving a state
// between cuRAND's array and a ring in shared memory.
#pragma once

#include "mtgp_shared.hpp"

namespace mtgp_shared {

__device__ inline unsigned thread_in_block() { return threadIdx.y * blockDim.x + threadIdx.x; }
__device__ inline unsigned threads_in_block() { return blockDim.y * blockDim.x; }

// A parameter set, less its two tables.
struct Recurrence {
  unsigned pos, shift1, shift2, mask;

  __device__ static Recurrence of(const curandStateMtgp32& state) {
    const mtgp32_kernel_params& sets = *state.k;
    const int set = state.pIdx;
    return {sets.pos_tbl[set], sets.sh1_tbl[set], sets.sh2_tbl[set], sets.mask[0]};
  }

  // Word i + 351, but for one entry of the recursion table, which its low four bits select.
  __device__ std::uint32_t mix(const std::uint32_t* ring, unsigned i) const {
    const std::uint32_t x = (ring[i % ring_words] & mask) ^ ring[(i + 1) % ring_words];
    return x ^ (x << shift1) ^ (ring[(i + pos) % ring_words] >> shift2);
  }

  // Its low four bits select the entry of the tempering table that turns that word into output.
  __device__ std::uint32_t tempering_key(const std::uint32_t* ring, unsigned i) const {
    std::uint32_t key = ring[(i + pos - 1) % ring_words];
    key ^= key >> 16;
    return key ^ (key >> 8);
  }
};

// Only the 351 words from `offset` on are ever read again. The block copies them together.
// [copy]
__device__ inline void copy_live_words(std::uint32_t* to, const std::uint32_t* from,
                                       unsigned offset) {
  for (unsigned i = thread_in_block(); i < live_words; i += threads_in_block()) {
    to[(offset + i) % ring_words] = from[(offset + i) % ring_words];
  }
}
// [/copy]

__device__ inline void write_back(curandStateMtgp32& state, const std::uint32_t* ring,
                                  unsigned offset) {
  copy_live_words(state.s, ring, offset);
  if (thread_in_block() == 0) state.offset = static_cast<int>(offset);
  __syncthreads();  // the kernel may go on to load the state again
}

}  // namespace mtgp_shared
