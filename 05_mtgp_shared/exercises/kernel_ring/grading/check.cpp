#include <random>

#include "checker.hpp"

void launch_extend(const unsigned* start, unsigned rounds, unsigned* out);

namespace course {
namespace {

constexpr std::size_t long_lag = 607, short_lag = 273, block_size = 256;

Map extended(Seed seed, std::size_t rounds) {
  Map map("out");
  std::mt19937_64 engine(seed);
  std::vector<unsigned> words;
  for (std::size_t k = 0; k < long_lag; ++k) {
    words.push_back(static_cast<unsigned>(engine()));
    map.name(words[k], format("word %zu", k));
  }
  const GuardedArray<unsigned> start(words);
  start.call_it("start");
  for (std::size_t k = long_lag; k < long_lag + rounds * block_size; ++k) {
    words.push_back(words[k - long_lag] + words[k - short_lag]);
    map.expect(words[k], format("word %zu", k), (k - long_lag) % block_size);
  }
  return map.record_output<unsigned>(
      [&](unsigned* out) { launch_extend(start.data(), static_cast<unsigned>(rounds), out); });
}

Verdict one_round(Seed seed) { return extended(seed, 1).right_values(); }

Verdict many_rounds(Seed seed) {
  return for_each("rounds", {2, 3, 100},
                  [&](std::size_t rounds) { return extended(seed, rounds).right_values(); });
}

Verdict keeps_the_budget(Seed seed) {
  const Map map = extended(seed, 20);
  return all_of({within_budget(static_cast<double>(map.counts().loads.bytes) / sizeof(unsigned),
                               long_lag, "words loaded from global memory"),
                 within_budget(static_cast<double>(map.counts().busiest_in_shared), 100,
                               "uses of shared memory by one thread, in 20 rounds"),
                 map.right_threads()},
                "");
}

}  // namespace

std::vector<Check> checks() {
  return {{"one round makes the next 256 words", 1, one_round},
          {"each round goes on from the last", 2, many_rounds},
          {"all threads share the work, and load only the 607 first words", 3,
           on_practice_gpu(keeps_the_budget)}};
}

}  // namespace course
