// The three generators, for a kernel that is a template over them, and the loop that suits all.
#pragma once

#include "1_stock_generator.cuh"
#include "2_shared_generator.cuh"
#include "4_tuned_generator.cuh"

namespace mtgp_shared {

// Calls use(word) for the thread's next `draws` words, drawn four at a time while they last.
// `draws` must be the same in every thread of the block.
template <class Generator, class Use>
__device__ void for_each_draw(Generator& generator, std::uint64_t draws, Use use) {
  for (std::uint64_t fours = draws / 4; fours > 0; --fours) {
    const uint4 words = generator.next4();
    use(words.x);
    use(words.y);
    use(words.z);
    use(words.w);
  }
  for (unsigned rest = draws % 4; rest > 0; --rest) use(generator.next());
}

}  // namespace mtgp_shared
