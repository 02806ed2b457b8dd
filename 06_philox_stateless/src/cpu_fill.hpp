// The CPU back end. It makes a batch of blocks in the L1 cache, and maps them to values in a loop
// that the compiler vectorises. Batches are independent, so the thread count changes nothing.
#pragma once

#include <algorithm>

#include "cpu_blocks.hpp"
#include "job.hpp"
#include "vector_units.hpp"

namespace gpurand::detail {

inline constexpr std::size_t blocks_per_batch = 16 * blocks_at_once;
inline constexpr std::size_t min_parallel_batches = 32;  // fewer don't repay waking the threads

// The job's n elements from number `first`, which lie within blocks_per_batch blocks.
template <class Map>
void run_batch(const job<Map>& work, std::size_t first, std::size_t n) {
  constexpr unsigned per_block = Map::per_block;
  const std::uint64_t index = work.at.index + first;
  const unsigned skipped = index % per_block;
  alignas(64) block blocks[blocks_per_batch];
  make_blocks(work.at.seed, work.at.stream, index / per_block,
              (skipped + n + per_block - 1) / per_block, blocks, work.out + first);

  run_vectorised([=, &blocks, map = work.map, in = work.in, out = work.out] {
    const auto one_by_one = [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const std::size_t place = skipped + i;
        out[first + i] = element(map, blocks[place / per_block], place % per_block, in, first + i);
      }
    };
    const std::size_t head = std::min<std::size_t>(n, (per_block - skipped) % per_block);
    const std::size_t whole_blocks = (n - head) / per_block;
    const block* whole = blocks + (skipped > 0);

    one_by_one(0, head);
    for (std::size_t b = 0; b < whole_blocks; ++b) {
#pragma GCC unroll 4
      for (unsigned lane = 0; lane < per_block; ++lane) {
        const std::size_t i = first + head + b * per_block + lane;
        out[i] = element(map, whole[b], lane, in, i);
      }
    }
    one_by_one(head + whole_blocks * per_block, n);
  });
}

template <class Map>
void run_on_cpu(const job<Map>& work) {
  constexpr std::size_t batch_size = blocks_per_batch * Map::per_block;
  // Batches end where the index is a multiple of their size, so none spans a 32-bit carry.
  const std::size_t skipped = work.at.index % batch_size;
  const std::size_t batches = (skipped + work.n + batch_size - 1) / batch_size;
  const auto run_numbered = [&](std::size_t batch) {
    const std::size_t first = batch == 0 ? 0 : batch * batch_size - skipped;
    run_batch(work, first, std::min(work.n, (batch + 1) * batch_size - skipped) - first);
  };

  if (batches < min_parallel_batches) {
    for (std::size_t batch = 0; batch < batches; ++batch) run_numbered(batch);
  } else {
#pragma omp parallel for schedule(static)
    for (std::size_t batch = 0; batch < batches; ++batch) run_numbered(batch);
  }
}

}  // namespace gpurand::detail
