// MTGP32 with the state and its parameters staged in shared memory: load, draw, store. The numbers
// are cuRAND's. Every thread of the block must make every call, since each holds a barrier, and
// without store() the next launch repeats this one. A block has one generator at a time.
// Run it alone: ./course run 05 --step 2
#pragma once

#include "block_state.cuh"

namespace mtgp_shared {

class SharedGenerator {
 public:
  static constexpr unsigned min_threads = 1;

  __device__ explicit SharedGenerator(curandStateMtgp32* states) : state_(states[blockIdx.x]) {
    Staged& s = staged();
    copy_live_words(s.ring, state_.s, state_.offset);
    for (unsigned i = thread_in_block(); i < table_size; i += threads_in_block()) {
      s.recursion_table[i] = state_.k->param_tbl[state_.pIdx][i];
      s.tempering_table[i] = state_.k->temper_tbl[state_.pIdx][i];
    }
    if (thread_in_block() == 0) {
      s.recurrence = Recurrence::of(state_);
      s.offset = state_.offset;
    }
    __syncthreads();  // no thread may draw before all of this has arrived
  }

  // [draw]
  __device__ std::uint32_t next() {
    Staged& s = staged();
    const unsigned i = s.offset + thread_in_block();
    const std::uint32_t mixed = s.recurrence.mix(s.ring, i);
    const std::uint32_t key = s.recurrence.tempering_key(s.ring, i);
    const std::uint32_t word = mixed ^ s.recursion_table[mixed % table_size];
    s.ring[(i + live_words) % ring_words] = word;
    __syncthreads();  // every thread has read the offset
    if (thread_in_block() == 0) s.offset = (s.offset + threads_in_block()) % ring_words;
    __syncthreads();  // every thread sees the new offset, and the new words
    return word ^ s.tempering_table[key % table_size];
  }
  // [/draw]

  __device__ uint4 next4() { return {next(), next(), next(), next()}; }
  __device__ void store() { write_back(state_, staged().ring, staged().offset); }

 private:
  struct Staged {
    std::uint32_t ring[ring_words];
    std::uint32_t recursion_table[table_size], tempering_table[table_size];
    Recurrence recurrence;
    unsigned offset;
  };

  __device__ static Staged& staged() {
    __shared__ Staged block_copy;
    return block_copy;
  }

  curandStateMtgp32& state_;
};

}  // namespace mtgp_shared
