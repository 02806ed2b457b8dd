#include "../../grading/board.hpp"

namespace course {
namespace {

Board four_blocks(Seed seed) { return {seed, std::size_t{4} * block_size, Start::zero}; }

Verdict one_warp(Seed seed) {
  return with("n = 32", Board(seed, 32, Start::zero).map.right_values());
}

Verdict full_blocks(Seed seed) { return four_blocks(seed).map.right_values(); }

Verdict keeps_the_budget(Seed seed) {
  const Board board = four_blocks(seed);
  const practice::Counts& counts = board.map.counts();
  return all_of({within_budget(board.for_each_block(counts.atomics), 8, "atomics for each block"),
                 within_budget(board.for_each_block(counts.shared_accesses), 0,
                               "uses of shared memory for each block"),
                 within_budget(board.for_each_block(counts.barriers), 0, "barriers for each block"),
                 board.reads_darts_once()},
                "");
}

Verdict any_size(Seed seed) { return any_number_of_darts(seed, Start::zero); }

}  // namespace

std::vector<Check> checks() {
  return {{"one warp counts its hits", 1, values_only(one_warp)},
          {"the eight warps of a block add up", 2, full_blocks},
          {"a block needs only 8 atomics, and no shared memory or barrier", 2,
           on_practice_gpu(keeps_the_budget)},
          {"the last warp may have spare threads", 3, any_size}};
}

}  // namespace course
