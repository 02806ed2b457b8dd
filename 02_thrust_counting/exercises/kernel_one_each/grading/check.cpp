#include <random>

#include "checker.hpp"

void launch_fill(unsigned seed, unsigned* out, unsigned threads);

namespace course {
namespace {

Map filled(Seed whole_seed, std::size_t threads) {
  const auto seed = static_cast<unsigned>(whole_seed);
  std::minstd_rand engine(seed);
  Map map("out");
  for (std::size_t t = 0; t < 2 * threads; ++t) {
    const auto word = static_cast<unsigned>(engine());
    if (t < threads) map.expect(word, format("word %zu", t), t);
    map.name(word, format("word %zu", t));
  }
  return map.record_output<unsigned>(
      [&](unsigned* out) { launch_fill(seed, out, static_cast<unsigned>(threads)); });
}

Verdict writes_all(Seed seed) { return filled(seed, 8).all_written(); }

Verdict right_words(Seed seed) {
  return for_each("threads", {8, 1, 1024},
                  [&](std::size_t threads) { return filled(seed, threads).right_values(); });
}

Verdict right_threads(Seed seed) { return filled(seed, 8).right_threads(); }

}  // namespace

std::vector<Check> checks() {
  return {{"every element is written", 1, values_only(writes_all)},
          {"element t holds word t", 2, values_only(right_words)},
          {"thread t writes element t, and no other", 3, on_practice_gpu(right_threads)}};
}

}  // namespace course
