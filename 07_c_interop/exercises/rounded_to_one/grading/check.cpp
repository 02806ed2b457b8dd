#include "checker.hpp"

float as_float(std::uint32_t word, bool is_half);
bool dropped(std::uint32_t word, float p);

namespace course {
namespace {

constexpr std::uint32_t size = 1 << 19;
constexpr double tolerance = 2e-5;

// Steps of 2^32 over the golden ratio spread the words far more evenly than chance would, in their
// top bits and in their low ones. A share is then exact to within a few words.
std::uint32_t even_word(Seed seed, std::uint32_t i) {
  return static_cast<std::uint32_t>(seed) + i * 0x9e3779b9;
}

const char* name_of(bool is_half) { return is_half ? "half" : "bfloat16"; }

std::vector<float> values(Seed seed, bool is_half) {
  std::vector<float> all(size);
  for (std::uint32_t i = 0; i < size; ++i) all[i] = as_float(even_word(seed, i), is_half);
  return all;
}

Verdict share_is(std::size_t hits, double expected, const std::string& what) {
  const double share = static_cast<double>(hits) / size;
  return verdict(std::abs(share - expected) <= tolerance, format("a share of %.5f ", share) + what,
                 format("%.5f", expected));
}

Verdict below_one(Seed seed) {
  const auto in_interval = [&](bool is_half) {
    const std::vector<float> ends{as_float(0, is_half), as_float(~0u, is_half)};
    return with(name_of(is_half), all_of({in_range(values(seed, is_half), zero_to_below_one),
                                          in_range(ends, zero_to_below_one)},
                                         "inside"));
  };
  return all_of({in_interval(true), in_interval(false)}, "inside");
}

Verdict unbiased(Seed seed) {
  for (const bool is_half : {true, false}) {
    const std::size_t steps = is_half ? 2048 : 256;
    std::vector<std::size_t> counts(steps);
    for (const float u : values(seed, is_half))
      ++counts.at(static_cast<std::size_t>(u * static_cast<float>(steps)));
    std::size_t below = 0;
    for (std::size_t step = 1; step < steps; ++step) {
      below += counts[step - 1];
      const double t = static_cast<double>(step) / static_cast<double>(steps);
      const Verdict share = share_is(below, t, format("below %g", t));
      if (!share.passed()) return with(name_of(is_half), share);
    }
  }
  return verdict(true, "no bias", "");
}

Verdict drops_share(Seed seed) {
  for (const float p : {0.0001f, 0.1f, 0.9999f}) {
    std::size_t hits = 0;
    for (std::uint32_t i = 0; i < size; ++i) hits += dropped(even_word(seed, i), p);
    const Verdict share = share_is(hits, p, "dropped");
    if (!share.passed()) return with(format("p = %g", p), share);
  }
  const bool ends_hold = !dropped(0, 0) && !dropped(~0u, 0) && dropped(0, 1) && dropped(~0u, 1);
  return verdict(ends_hold, "the word 0 or 0xffffffff dropped at p = 0, or kept at p = 1",
                 "none dropped at 0, and all at 1");
}

}  // namespace

std::vector<Check> checks() {
  return {{"every value is at least 0 and below 1", 1, below_one},
          {"a share t of the values lies below t", 2, unbiased},
          {"dropout drops a share p", 3, drops_share}};
}

}  // namespace course
