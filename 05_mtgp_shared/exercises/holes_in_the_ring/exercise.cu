// One fill of an odd size spoils all later ones. README.md has the task.
#include "../mtgp_ring.hpp"
#include "threads.cuh"

// One thread's part of a round. Thread 0 of this round makes element `first`.
__host__ __device__ void fill_round(std::size_t thread, const mtgp::Parameters* parameters,
                                    mtgp::State* state, std::size_t first, std::uint32_t* out,
                                    std::size_t n) {
  const std::size_t i = first + thread;
  if (i < n) out[i] = mtgp::step(*parameters, state->ring, state->offset + thread);
}

// The checker's way in. Leave it as it is.
void run_round(unsigned threads, const mtgp::Parameters* parameters, mtgp::State* state,
               std::size_t first, std::uint32_t* out, std::size_t n) {
  course::run_threads<fill_round>(threads, parameters, state, first, out, n);
}
