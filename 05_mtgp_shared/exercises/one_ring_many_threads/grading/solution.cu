// MTGP32's threads are not generators of their own. They make consecutive words of one sequence,
// which they can do at once because no new word depends on the few hundred just before it.
#include "../mtgp_ring.hpp"
#include "threads.cuh"

// One thread's part of a round.
__host__ __device__ void draw(std::size_t thread, const mtgp::Parameters* parameters,
                              mtgp::State* state, std::uint32_t* out) {
  out[thread] = mtgp::step(*parameters, state->ring, state->offset + thread);
}

// Where the next round starts, once a block of `threads` has finished this one.
// The round used one word a thread. In a kernel, a barrier stands between two rounds.
unsigned next_offset(unsigned offset, unsigned threads) {
  return (offset + threads) % mtgp::ring_words;
}

// The largest block in which no thread reads a word that another writes in the same round.
// Thread t reads word t + pos, which must be one of the live words, 0 to 350. The largest pos of
// cuRAND's 200 parameter sets is 93, which leaves 258: hence its limit of 256 threads a state.
unsigned most_threads(unsigned pos) { return mtgp::live_words - pos; }

// The checker's way in. Leave it as it is.
void draw_round(unsigned threads, const mtgp::Parameters* parameters, mtgp::State* state,
                std::uint32_t* out) {
  course::run_threads<draw>(threads, parameters, state, out);
}
