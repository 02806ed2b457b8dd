#include "checker.hpp"
#include "word_source.hpp"

std::size_t choose_move(const float* weights, std::size_t n, std::uint32_t word);

namespace course {
namespace {

using Weights = std::vector<float>;

std::string text_of(const Weights& weights) {
  std::string text = "the weights";
  for (const float weight : weights) text += format(" %g", weight);
  return text;
}

Verdict in_proportion(Seed seed, const Weights& weights) {
  constexpr std::size_t tries = 50000;
  WordSource source(seed);
  std::vector<std::size_t> counts(weights.size() + 1);
  for (std::size_t i = 0; i < tries; ++i) {
    ++counts[std::min(choose_move(weights.data(), weights.size(), source.word()), weights.size())];
  }
  double total = 0;
  for (const float weight : weights) total += weight;
  for (std::size_t move = 0; move < weights.size(); ++move) {
    Verdict share = share_matches(counts[move], tries, weights[move] / total);
    share.seen += format(" for move %zu", move);
    if (!share.passed()) return with(text_of(weights), share);
  }
  return verdict(true, "in proportion", "");
}

// Tries the words on both sides of each quarter of their range. Those round 0 are its two ends.
Verdict never_forbidden(const Weights& weights) {
  for (const std::uint32_t quarter : {0u, 1u << 30, 2u << 30, 3u << 30}) {
    for (std::uint32_t k = 0; k < 1024; ++k) {
      for (const std::uint32_t word : {quarter + k, quarter - 1 - k}) {
        const std::size_t move = choose_move(weights.data(), weights.size(), word);
        if (move < weights.size() && weights[move] > 0) continue;
        return with(text_of(weights),
                    verdict(false, format("move %zu from the word 0x%08x", move, word),
                            "a move whose weight is above 0"));
      }
    }
  }
  return verdict(true, "none", "");
}

Verdict ordinary_weights(Seed seed) {
  return all_of({in_proportion(seed, {0, 0, 1, 0, 3, 0}), in_proportion(seed, {2}),
                 in_proportion(seed, {0.1f, 0.2f, 0.3f, 0.004f})},
                "in proportion");
}

Verdict not_at_the_start(Seed /*seed*/) { return never_forbidden({0, 0, 1, 0, 3}); }

Verdict not_at_the_end(Seed /*seed*/) {
  return all_of({never_forbidden({0, 0, 1, 0, 3, 0}), never_forbidden({0.1f, 0.7f, 0.3f, 0, 0})},
                "none");
}

Verdict extreme_weights(Seed seed) {
  for (const float unit : {1e-30f, 1e-44f, 1e38f}) {
    const Weights weights{0, unit, 0, 3 * unit, 0};
    Verdict right = all_of({in_proportion(seed, weights), never_forbidden(weights)}, "right");
    if (!right.passed()) return right;
  }
  return verdict(true, "right", "");
}

Verdict reports_stuck(Seed seed) {
  const Weights weights{0, 0, 0};
  const std::size_t move = choose_move(weights.data(), 3, static_cast<std::uint32_t>(seed));
  return verdict(move == 3, format("move %zu, with three weights of 0", move), "3, which is n");
}

}  // namespace

std::vector<Check> checks() {
  return {{"moves are chosen in proportion to their weights", 3, ordinary_weights},
          {"a forbidden move at the start is never chosen", 1, not_at_the_start},
          {"a forbidden move at the end is never chosen", 2, not_at_the_end},
          {"tiny and huge weights work too", 2, extreme_weights},
          {"a stuck walker is reported", 3, reports_stuck}};
}

}  // namespace course
