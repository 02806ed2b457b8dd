#include "../../grading/serial_mtgp.hpp"
#include "checker.hpp"

unsigned next_offset(unsigned offset, unsigned threads);
unsigned most_threads(unsigned pos);
void draw_round(unsigned threads, const mtgp::Parameters* parameters, mtgp::State* state,
                std::uint32_t* out);

namespace course {
namespace {

using Words = std::vector<std::uint32_t>;

Verdict block_draws(const mtgp::Serial& start, std::size_t threads, const Words& expected) {
  const GuardedArray<mtgp::Parameters> parameters({start.parameters});
  const auto block = static_cast<unsigned>(threads);
  mtgp::State between_rounds = start.state;
  for (std::size_t first = 0; first < expected.size(); first += threads) {
    Map map("out");
    for (std::size_t t = 0; t < threads; ++t) {
      map.expect(expected[first + t], format("word %zu", first + t), t);
    }
    const GuardedArray<mtgp::State> state({between_rounds});
    map.record_output<std::uint32_t>(
        [&](std::uint32_t* out) { draw_round(block, parameters.data(), state.data(), out); });
    if (Verdict round = map.right_values(); !round.passed()) return round;
    between_rounds = state.values().front();
    between_rounds.offset = next_offset(between_rounds.offset, block);
  }
  return verdict(true, "", "");
}

Verdict equals_serial(Seed seed, std::size_t rounds) {
  return for_each("threads", {256, 33, 2}, [&](std::size_t threads) {
    const mtgp::Serial start(seed, (seed + threads) % mtgp::parameter_sets);
    return block_draws(start, threads, mtgp::Serial(start).next(threads * rounds));
  });
}

// From the authors' own program, for cuRAND's seed 123 and parameter set 0.
Verdict known_answer(Seed /*seed*/) {
  return block_draws({123, 0}, 1, {203678779, 838130422, 959886227});
}

Verdict one_round(Seed seed) { return equals_serial(seed, 1); }

Verdict many_rounds(Seed seed) { return equals_serial(seed, 40); }

Verdict largest_block(Seed /*seed*/) {
  return for_each("pos", {93, 3, 88, 47}, [](std::size_t pos) {
    const std::size_t threads = most_threads(static_cast<unsigned>(pos));
    const std::size_t furthest = threads - 1 + pos, last_live = mtgp::live_words - 1;
    return verdict(furthest == last_live,
                   format("%zu threads, the last of which reads word %zu", threads, furthest),
                   format("it to read word %zu, the last that is in place", last_live));
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"one thread gives the authors' numbers", 1, known_answer},
          {"one round gives each thread the next word of the sequence", 1, one_round},
          {"later rounds carry the sequence on", 2, many_rounds},
          {"most_threads is the largest safe block", 3, largest_block}};
}

}  // namespace course
