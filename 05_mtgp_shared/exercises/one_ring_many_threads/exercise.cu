// Every thread of the block draws the same word. README.md has the task.
#include "../mtgp_ring.hpp"
#include "threads.cuh"

// One thread's part of a round.
__host__ __device__ void draw(std::size_t thread, const mtgp::Parameters* parameters,
                              mtgp::State* state, std::uint32_t* out) {
  out[thread] = mtgp::step(*parameters, state->ring, state->offset);
}

// Where the next round starts, once a block of `threads` has finished this one.
unsigned next_offset(unsigned offset, [[maybe_unused]] unsigned threads) {
  return (offset + 1) % mtgp::ring_words;
}

// The largest block in which no thread reads a word that another writes in the same round.
unsigned most_threads([[maybe_unused]] unsigned pos) { return mtgp::live_words; }

// The checker's way in. Leave it as it is.
void draw_round(unsigned threads, const mtgp::Parameters* parameters, mtgp::State* state,
                std::uint32_t* out) {
  course::run_threads<draw>(threads, parameters, state, out);
}
