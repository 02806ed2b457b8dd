#include <gpurand/distributions.hpp>

#include "checker.hpp"

void make_normals(const std::uint32_t* words, float* out, std::size_t pairs);

namespace course {
namespace {

using Words = std::vector<std::uint32_t>;  // radius, angle, radius, angle, ...

Words philox_words(Seed seed, std::uint64_t first, std::size_t n) {
  Words words(n);
  for (std::size_t i = 0; i < n; ++i) words[i] = value_at({seed, 0, first + i}, gpurand::bits32());
  return words;
}

// Random angles, with the lowest and the highest radius words, and those round the middle.
Words edge_words(Seed seed) {
  constexpr std::uint32_t reach = 1024;
  Words words = philox_words(seed, 0, 8 * reach);
  for (std::uint32_t k = 0; k < reach; ++k) {
    words[8 * k] = k;
    words[8 * k + 2] = ~k;
    words[8 * k + 4] = 0x80000000u + k;
    words[8 * k + 6] = 0x7fffffffu - k;
  }
  return joined(std::move(words), {0, 0, 0, ~0u, ~0u, 0, ~0u, ~0u});
}

std::vector<float> normals(const Words& words) {
  const GuardedArray<std::uint32_t> in(words);
  return gpu_output<float>(words.size(),
                           [&](float* out, std::size_t n) { make_normals(in.data(), out, n / 2); });
}

Verdict all_finite(const Words& words) {
  const auto values = normals(words);
  for (std::size_t i = 0; i < values.size(); i += 2) {
    if (std::isfinite(values[i]) && std::isfinite(values[i + 1])) continue;
    return verdict(false,
                   format("%g and %g from the words 0x%08x and 0x%08x", values[i], values[i + 1],
                          words[i], words[i + 1]),
                   "two finite values");
  }
  return verdict(true, "all finite", "");
}

Verdict is_normal(Seed seed) {
  const auto draw = [](Seed s) { return normals(philox_words(s, 0, 20006)); };
  return all_of({looks_normal(draw(seed)), follows_seed(seed, draw)}, "normal");
}

Verdict always_finite(Seed seed) {
  // The first is no contrived word: Philox gives it at this index, for seed 1.
  return all_of({all_finite(philox_words(1, 41841907, 2)), all_finite(edge_words(seed))}, "finite");
}

Verdict honest_tail(Seed seed) {
  const auto values = normals(edge_words(seed));
  double largest = 0;
  for (std::size_t i = 0; i < values.size(); i += 2) {
    largest = std::fmax(largest, std::hypot(values[i], values[i + 1]));
  }
  return verdict(largest >= 5.5 && largest <= 7, format("a largest radius of %.3g", largest),
                 "5.5 to 7");
}

}  // namespace

std::vector<Check> checks() {
  return {{"ordinary words give normal values", 3, is_normal},
          {"every word gives finite values", 1, always_finite},
          {"the tail is neither cut short nor stretched", 2, honest_tail}};
}

}  // namespace course
