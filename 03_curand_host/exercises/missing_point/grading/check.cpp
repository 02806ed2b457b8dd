#include "checker.hpp"
#include "word_source.hpp"

void sobol_points(course::WordSource& source, float* x, float* y, std::size_t n);

namespace course {
namespace {

struct Points {
  std::vector<float> x, y;
};

Points points(WordSource& source, std::size_t n) {
  const GuardedBuffer<float> x(Memory::cpu, n), y(Memory::cpu, n);
  sobol_points(source, x.data(), y.data(), n);
  return {x.values(), y.values()};
}

// The square is cut into columns times rows boxes, as many as there are points.
Verdict one_in_each_box(const Points& set, std::size_t columns, std::size_t rows) {
  Verdict inside = in_range(joined(set.x, set.y), zero_to_below_one);
  if (!inside.passed()) return inside;
  const auto part = [](double coordinate, std::size_t parts) {
    return static_cast<std::size_t>(coordinate * static_cast<double>(parts));
  };
  std::vector<int> counts(columns * rows);
  for (std::size_t i = 0; i < set.x.size(); ++i) {
    ++counts[part(set.y[i], rows) * columns + part(set.x[i], columns)];
  }
  const std::size_t empty = std::find(counts.begin(), counts.end(), 0) - counts.begin();
  const std::string place = rows == 1      ? format("slice %zu of the x axis", empty)
                            : columns == 1 ? format("slice %zu of the y axis", empty)
                                           : format("box %zu of the grid", empty);
  return verdict(empty == counts.size(), "no point in " + place, "one point in each");
}

Verdict one_in_each_slice(WordSource& source, std::size_t n) {
  const Points set = points(source, n);
  return all_of({one_in_each_box(set, n, 1), one_in_each_box(set, 1, n)}, "even");
}

Verdict axes_are_even(Seed seed) {
  WordSource source(seed);
  return for_each("n", {8, 1, 2, 1024},
                  [&](std::size_t n) { return one_in_each_slice(source, n); });
}

Verdict square_is_even(Seed seed) {
  WordSource source(seed);
  return one_in_each_box(points(source, 1024), 32, 32);
}

Verdict any_scramble_works(Seed seed) {
  for (const std::uint32_t word : {0xffffffffu, 0x1234ffc0u, 0u}) {
    WordSource source(seed);
    source.force_next(8, word);
    const Verdict even = one_in_each_slice(source, 65536);
    if (!even.passed()) return with(format("n = 65,536 and the random word 0x%08x", word), even);
  }
  return verdict(true, "even", "");
}

Verdict each_point_is_uniform(Seed seed) {
  constexpr std::size_t n = 4, scrambles = 2000;
  return for_each("many scrambles of point", {0, 3}, [&](std::size_t i) {
    WordSource source(seed);
    std::vector<float> xs, ys, gaps;
    for (std::size_t scramble = 0; scramble < scrambles; ++scramble) {
      float x[n] = {}, y[n] = {};
      sobol_points(source, x, y, n);
      xs.push_back(x[i]);
      ys.push_back(y[i]);
      gaps.push_back(std::fmod(x[i] - y[i] + 1, 1.0f));  // uniform too, if x and y are independent
    }
    return all_of({looks_uniform(xs), looks_uniform(ys), with("x against y", uncorrelated(xs, ys)),
                   with("x - y", looks_uniform(gaps))},
                  "uniform");
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"each slice of each axis holds one point", 1, axes_are_even},
          {"each box of a 32 by 32 grid holds one point", 3, square_is_even},
          {"no scramble moves a point out of its slice, or up to 1", 2, any_scramble_works},
          {"a scrambled point can fall anywhere in the square", 3, each_point_is_uniform}};
}

}  // namespace course
