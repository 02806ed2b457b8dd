// An MTGP32 draw is work for the whole block: each thread renews one word of the ring. A thread
// that sits a round out leaves a stale word there, and all that is made from it is wrong.
#include "../mtgp_ring.hpp"
#include "threads.cuh"

// One thread's part of a round. Thread 0 of this round makes element `first`.
__host__ __device__ void fill_round(std::size_t thread, const mtgp::Parameters* parameters,
                                    mtgp::State* state, std::size_t first, std::uint32_t* out,
                                    std::size_t n) {
  const std::size_t i = first + thread;
  // Every thread draws, and only the store is guarded. With cuRAND's curand() it matters twice
  // over, since that function holds barriers, which every thread of the block has to reach.
  const std::uint32_t word = mtgp::step(*parameters, state->ring, state->offset + thread);
  if (i < n) out[i] = word;
}

// The checker's way in. Leave it as it is.
void run_round(unsigned threads, const mtgp::Parameters* parameters, mtgp::State* state,
               std::size_t first, std::uint32_t* out, std::size_t n) {
  course::run_threads<fill_round>(threads, parameters, state, first, out, n);
}
