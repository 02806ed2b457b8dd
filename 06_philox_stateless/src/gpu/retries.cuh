// A warp's list of the elements whose last try was rejected.
//
// If each lane tried until it had its value, the warp would wait for the unluckiest of 32. Where a
// try fails one time in four, that takes 3.4 tries, although an element needs only 1.3. So the
// rejected elements wait here until there is one for every lane.
#pragma once

#include "gpu/shifted_tile.cuh"

namespace gpurand::detail {

// An element that has no value yet.
struct unfinished {
  block state;  // of its quick engine
  unsigned index;
};

// All lanes of the warp must make each call together.
class retries {
 public:
  // It belongs in shared memory. Under 32 elements wait when up to 32 more arrive.
  struct storage {
    alignas(16) block states[2 * lanes];
    unsigned indices[2 * lanes];
  };

  __device__ explicit retries(storage& room) : room_(room) {}

  __device__ unsigned size() const { return size_; }

  __device__ void add_if(bool is_rejected, unfinished element) {
    const unsigned rejected = __ballot_sync(all_lanes, is_rejected);
    if (is_rejected) {
      const unsigned place = size_ + __popc(rejected & ((1u << lane()) - 1));
      room_.states[place] = element.state;
      room_.indices[place] = element.index;
    }
    size_ += __popc(rejected);
  }

  // Hands an element to each of the first `count` lanes, and says whether this lane got one.
  __device__ bool take(unsigned count, unfinished& element) {
    size_ -= count;
    __syncwarp();  // the lanes that added them have written them
    if (lane() < count) element = {room_.states[size_ + lane()], room_.indices[size_ + lane()]};
    __syncwarp();  // and no lane adds another in their place until they are read
    return lane() < count;
  }

 private:
  __device__ static unsigned lane() { return threadIdx.x % lanes; }

  storage& room_;
  unsigned size_ = 0;
};

}  // namespace gpurand::detail
