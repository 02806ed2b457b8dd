// Makes a kernel of each rung. No launch waits for the GPU, which would add to the time.
#pragma once

#include "lab.hpp"
#include "threads.cuh"

namespace ladder {

__host__ __device__ inline void set_up(std::size_t thread, std::uint64_t seed,
                                       curandState* states) {
  curand_init(seed, thread, 0, &states[thread]);
}

template <auto work>
void launch(std::size_t threads, std::uint64_t seed, curandState* states) {
  course::launch_threads<work>(threads, seed, states);
}

// Here the compiler can see that there is no notebook, so a timed kernel never tests for one.
template <auto rung>
__device__ void without_notes(std::size_t thread, Fill fill) {
  fill.drop_notebook();
  rung(thread, fill);
}

template <auto rung>
void launch(std::size_t threads, Fill fill) {
  if (fill.has_notebook()) {
    course::launch_threads<rung>(threads, fill);
  } else {
    course::launch_threads<without_notes<rung>>(threads, fill);
  }
}

}  // namespace ladder
