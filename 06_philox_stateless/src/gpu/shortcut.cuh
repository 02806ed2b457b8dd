// A shortcut makes the tries of a Poisson's or a binomial's sampler from a table, and always ends
// them as the sampler would. It has these members:
//
//   size(), entry(k)          its table, of at most `capacity` entries of `entry_type`
//   try_once(random, table)   the count from the engine's next words, or no_count
//   rejects_often             whether no_count is common
//   repays(n)                 whether a fill of n elements is long enough to repay the table
//
// shortcut_for makes one from the arguments that the distribution's with_method gives.
#pragma once

#include "gpurand/detail/counts.hpp"

namespace gpurand::detail {

inline constexpr uint32_t no_count = UINT32_MAX;

// The table belongs in shared memory. All threads of the block must call this.
template <class Shortcut>
__device__ void tabulate(const Shortcut& shortcut, typename Shortcut::entry_type* table) {
  for (unsigned k = threadIdx.x; k < shortcut.size(); k += blockDim.x) table[k] = shortcut.entry(k);
  __syncthreads();
}

}  // namespace gpurand::detail
