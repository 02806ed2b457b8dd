#include <gpurand/philox.hpp>

#include "../../grading/launches.hpp"

void launch_fill(std::uint64_t seed, std::uint64_t stream, unsigned* out, unsigned n,
                 unsigned blocks, unsigned threads);

namespace course {
namespace {

Map filled(Seed seed, Launch launch) {
  const unsigned n = launch.n, threads_in_grid = launch.blocks * launch.threads;
  Map map("out");
  const std::uint64_t stream = other_seed(seed);
  for (unsigned i = 0; i < 4 * n; ++i) {
    const unsigned word = gpurand::block_at(seed, stream, i / 4).word(i % 4);
    const std::string name = format("%c of block %u", "xyzw"[i % 4], i / 4);
    if (i < n) map.expect(word, name, i < n - n % 4 ? i / 4 % threads_in_grid : any_thread);
    map.name(word, name);
  }
  return map.record_output<unsigned>(
      [&](unsigned* out) { launch_fill(seed, stream, out, n, launch.blocks, launch.threads); });
}

Verdict all_right(Seed seed, const std::vector<Launch>& launches) {
  return for_each_launch(launches,
                         [&](Launch launch) { return filled(seed, launch).right_values(); });
}

Verdict whole_blocks(Seed seed) {
  return all_right(seed, {{16, 2, 2}, {32, 2, 2}, {1000, 1, 1}, {1000, 20, 96}});
}

constexpr unsigned budgeted_n = 4096, budgeted_threads = 128;

practice::Counts counts_of_a_fill(Seed seed) {
  return filled(seed, {budgeted_n, 2, budgeted_threads / 2}).counts();
}

Verdict few_philox_blocks(Seed seed) {
  const std::uint64_t blocks = counts_of_a_fill(seed).philox_blocks;
  return verdict(blocks <= budgeted_n / 4 + budgeted_threads,
                 format_count(blocks) + " Philox blocks for 4,096 words",
                 "1,024, and at most one more in each of the 128 threads, for a tail");
}

Verdict few_stores(Seed seed) {
  const std::uint64_t stores = counts_of_a_fill(seed).stores_to_array.requests;
  return verdict(stores <= budgeted_n / (4 * 32),
                 format_count(stores) + " stores of a warp for 4,096 words",
                 "32, each of which has four words from each of 32 threads");
}

Verdict coalesces(Seed seed) { return stores_coalesce(counts_of_a_fill(seed).stores_to_array); }

Verdict any_size(Seed seed) {
  return all_right(seed, {{14, 2, 2}, {1, 1, 32}, {1003, 1, 1}, {1001, 20, 96}});
}

Verdict one_writer(Seed seed) { return filled(seed, {11, 2, 2}).one_thread_each(); }

}  // namespace

std::vector<Check> checks() {
  return {{"element i holds word i, when n is a multiple of 4", 1, whole_blocks},
          {"four words cost one Philox block", 1, on_practice_gpu(few_philox_blocks)},
          {"four words cost one store", 2, on_practice_gpu(few_stores)},
          {"neighbouring threads store side by side", 1, on_practice_gpu(coalesces)},
          {"a tail of one to three words is written, and no more", 3, any_size},
          {"only one thread writes each word of the tail", 3, on_practice_gpu(one_writer)}};
}

}  // namespace course
