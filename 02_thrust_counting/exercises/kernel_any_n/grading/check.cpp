#include <random>

#include "checker.hpp"

void launch_fill(unsigned seed, unsigned* out, unsigned n, unsigned threads_per_block);

namespace course {
namespace {

Map filled(Seed whole_seed, std::size_t n, std::size_t threads_per_block) {
  const auto seed = static_cast<unsigned>(whole_seed);
  std::minstd_rand engine(seed);
  Map map("out");
  for (std::size_t i = 0; i < n; ++i) {
    map.expect(static_cast<unsigned>(engine()), format("word %zu", i), i);
  }
  return map.record_output<unsigned>([&](unsigned* out) {
    launch_fill(seed, out, static_cast<unsigned>(n), static_cast<unsigned>(threads_per_block));
  });
}

Verdict writes_all(Seed seed) {
  return with("3 blocks of 4 threads", filled(seed, 12, 4).all_written());
}

Verdict whole_blocks(Seed seed) {
  return for_each("threads_per_block", {4, 256, 1000}, [&](std::size_t threads) {
    return filled(seed, 3 * threads, threads).right_values();
  });
}

Verdict any_size(Seed seed) {
  return with("n = 10, and 3 blocks of 4 threads", filled(seed, 10, 4).right_values());
}

Verdict large_and_small(Seed seed) {
  return for_each("n", {1, 257, 10007}, [&](std::size_t n) {
    const Map map = filled(seed, n, 256);
    return all_of({map.right_values(), map.right_threads()}, "");
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"every block writes its own elements", 1, values_only(writes_all)},
          {"element i holds word i", 2, whole_blocks},
          {"spare threads write nothing", 3, any_size},
          {"thread i writes element i, at any size", 3, large_and_small}};
}

}  // namespace course
