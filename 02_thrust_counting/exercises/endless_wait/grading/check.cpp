#include "checker.hpp"
#include "word_source.hpp"

float waiting_time(std::uint32_t word, float rate);

namespace course {
namespace {

constexpr std::uint32_t reach = 1024;

// The lowest words, the highest, and those round the middle.
std::vector<std::uint32_t> edge_words() {
  std::vector<std::uint32_t> words;
  for (std::uint32_t k = 0; k < reach; ++k) {
    words.insert(words.end(), {k, ~k, 0x80000000 + k, 0x7fffffff - k});
  }
  return words;
}

Verdict is_exponential(Seed seed) {
  WordSource source(seed);
  return for_each("rate", {1, 4}, [&](std::size_t whole_rate) {
    const auto rate = static_cast<float>(whole_rate);
    std::vector<double> times(20000), chances;
    for (double& time : times) {
      time = waiting_time(source.word(), rate);
      chances.push_back(std::exp(-rate * time));
    }
    return all_of({share_below(times, std::log(2) / rate, 0.5), looks_uniform(chances)}, "right");
  });
}

Verdict every_word(bool (*good)(float), const char* expected) {
  for (const std::uint32_t word : edge_words()) {
    const float time = waiting_time(word, 1);
    if (!good(time)) return verdict(false, format("%g from the word 0x%08x", time, word), expected);
  }
  return verdict(true, "all are good", "");
}

Verdict finite(Seed /*seed*/) {
  return every_word([](float time) { return std::isfinite(time); }, "a finite time");
}

Verdict positive(Seed /*seed*/) {
  return every_word([](float time) { return time > 0; }, "a time above 0");
}

// Counted from either end, time number k must come from slice number k.
Verdict own_slices(bool longest) {
  std::vector<float> times;
  for (const std::uint32_t word : edge_words()) times.push_back(waiting_time(word, 1));
  std::sort(times.begin(), times.end());
  if (longest) std::reverse(times.begin(), times.end());
  const auto time_at = [&](double slices) {
    return longest ? -std::log(slices * 0x1p-32) : -std::log1p(-slices * 0x1p-32);
  };
  for (std::uint32_t k = 0; k < reach; ++k) {
    // The margins allow for rounding, and keep the first time away from the very end.
    const double a = time_at(std::fmax(k - 0.01, 0.1)), b = time_at(k + 1.01);
    const double low = std::fmin(a, b), high = std::fmax(a, b);
    if (times[k] >= low && times[k] <= high) continue;
    return verdict(false,
                   format("%.4g as number %u among the %s times", times[k], k + 1,
                          longest ? "longest" : "shortest"),
                   format("%.4g to %.4g", low, high));
  }
  return verdict(true, "each in its slice", "");
}

}  // namespace

std::vector<Check> checks() {
  return {{"ordinary words give exponential times", 3, is_exponential},
          {"every word gives a finite time", 1, finite},
          {"every word gives a time above 0", 2, positive},
          {"the longest times use all 32 bits", 1, [](Seed) { return own_slices(true); }},
          {"the shortest times use all 32 bits", 2, [](Seed) { return own_slices(false); }}};
}

}  // namespace course
