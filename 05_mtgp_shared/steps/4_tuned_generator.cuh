// The shared generator with only the ring left in shared memory. Every thread keeps the offset and
// the parameters in registers, so a draw needs one barrier. The two tables are in registers too: a
// thread's lane is its place in its warp, and the thread in lane i holds entry i of each. The same
// numbers and the same rules, but only for blocks of exactly 256 threads.
// Run it alone: ./course run 05 --step 4
#pragma once

#include "block_state.cuh"

namespace mtgp_shared {

class TunedGenerator {
 public:
  static constexpr unsigned min_threads = max_threads;

  __device__ explicit TunedGenerator(curandStateMtgp32* states)
      : state_(states[blockIdx.x]),
        recurrence_(Recurrence::of(state_)),
        recursion_entry_(state_.k->param_tbl[state_.pIdx][thread_in_block() % table_size]),
        tempering_entry_(state_.k->temper_tbl[state_.pIdx][thread_in_block() % table_size]),
        offset_(state_.offset) {
    copy_live_words(ring(), state_.s, offset_);
    __syncthreads();  // no thread may draw before the ring has arrived
  }

  __device__ std::uint32_t next() {
    const Raw raw = advance(0);
    offset_ = (offset_ + max_threads) % ring_words;
    return temper(raw);
  }

  // Four draws go once round the ring and leave the offset as it was. In a loop, the compiler
  // therefore works out all twenty addresses beforehand. Tempering can wait: no draw needs it.
  __device__ uint4 next4() {
    const Raw raw[] = {advance(0), advance(1), advance(2), advance(3)};
    return {temper(raw[0]), temper(raw[1]), temper(raw[2]), temper(raw[3])};
  }
  static_assert(4 * max_threads == ring_words);

  __device__ void store() { write_back(state_, ring(), offset_); }

 private:
  struct Raw {
    std::uint32_t word, tempering_key;
  };

  __device__ static std::uint32_t* ring() {
    __shared__ std::uint32_t block_ring[ring_words];
    return block_ring;
  }

  // [look_up]
  // A shuffle reads a register of the thread in lane key % 32 of this warp. Lanes 16 to 31 hold a
  // second copy of the table, so that is entry key % 16.
  __device__ static std::uint32_t look_up(std::uint32_t own_entry, std::uint32_t key) {
    return __shfl_sync(0xffffffff, own_entry, static_cast<int>(key));
  }
  // [/look_up]

  __device__ Raw advance(unsigned draws_ahead) {
    const unsigned i = offset_ + draws_ahead * max_threads + thread_in_block();
    const std::uint32_t mixed = recurrence_.mix(ring(), i);
    const std::uint32_t key = recurrence_.tempering_key(ring(), i);
    const std::uint32_t word = mixed ^ look_up(recursion_entry_, mixed);
    ring()[(i + live_words) % ring_words] = word;
    __syncthreads();  // the next draw reads words that other warps have just made
    return {word, key};
  }

  __device__ std::uint32_t temper(Raw raw) const {
    return raw.word ^ look_up(tempering_entry_, raw.tempering_key);
  }

  curandStateMtgp32& state_;
  Recurrence recurrence_;
  std::uint32_t recursion_entry_, tempering_entry_;
  unsigned offset_;
};

}  // namespace mtgp_shared
