#include "../../grading/board.hpp"

namespace course {
namespace {

Board four_blocks(Seed seed, Start start = Start::rubbish) {
  return {seed, std::size_t{4} * block_size, start};
}

Verdict writes_all(Seed seed) { return four_blocks(seed, Start::poison).map.all_written(); }

Verdict keeps_the_budget(Seed seed) {
  const Board board = four_blocks(seed);
  return all_of(
      {within_budget(board.for_each_block(board.map.counts().atomics), 0, "atomics for each block"),
       board.reads_darts_once()},
      "");
}

Verdict full_blocks(Seed seed) { return four_blocks(seed).map.right_values(); }

// Thread 0 of a tree makes about three accesses in each of eight rounds.
Verdict shares_the_work(Seed seed) {
  return within_budget(static_cast<double>(four_blocks(seed).map.counts().busiest_in_shared), 50,
                       "uses of shared memory by one thread");
}

Verdict any_size(Seed seed) { return any_number_of_darts(seed, Start::rubbish); }

}  // namespace

std::vector<Check> checks() {
  return {{"each block writes its count", 1, values_only(writes_all)},
          {"there are no atomics, and each thread loads only its own dart", 1,
           on_practice_gpu(values_only(keeps_the_budget))},
          {"a full block counts its hits", 2, full_blocks},
          {"the threads share the additions", 2, on_practice_gpu(shares_the_work)},
          {"the last block may have spare threads", 3, any_size}};
}

}  // namespace course
