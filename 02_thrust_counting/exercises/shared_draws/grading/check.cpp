#include <vector_types.h>

#include "checker.hpp"

void fill_points(std::uint32_t seed, std::size_t points_per_thread, float2* points, std::size_t n);

namespace course {
namespace {

constexpr std::size_t points = 5003;

// x, y, x, y, ...
std::vector<float> coordinates(Seed seed, std::size_t points_per_thread, std::size_t n = points) {
  return gpu_output<float>(2 * n, [&](float* out, std::size_t /*size*/) {
    fill_points(static_cast<std::uint32_t>(seed), points_per_thread, reinterpret_cast<float2*>(out),
                n);
  });
}

// The coordinates, beside those that a single thread makes.
Map beside_one_thread(Seed seed, std::size_t points_per_thread) {
  return Map("coordinates", coordinates(seed, points)).record_output<float>([&](float* out) {
    fill_points(static_cast<std::uint32_t>(seed), points_per_thread, reinterpret_cast<float2*>(out),
                points);
  });
}

Verdict within_square(Seed seed) {
  return for_each("points_per_thread", {1, 7, points + 1}, [&](std::size_t each) {
    return in_range(coordinates(seed, each), {0, 1, true, true});
  });
}

Verdict threads_share_nothing(Seed seed) {
  return for_each("points_per_thread", {4, 100, 1001}, [&](std::size_t each) {
    const auto all = beside_one_thread(seed, each).values();
    return no_overlap(slice(all, 0, 2 * each), slice(all, 2 * each, 2 * each));
  });
}

Verdict same_for_any_split(Seed seed) {
  return for_each("points_per_thread", {1, 2, 7, 1000},
                  [&](std::size_t each) { return beside_one_thread(seed, each).right_values(); });
}

// The second part finds an answer that takes y from a fixed distance after x.
Verdict nothing_used_twice(Seed seed) {
  const auto all = coordinates(seed, 1000, Sample::limit);
  std::vector<float> x, y;
  for (std::size_t k = 0; k < all.size(); ++k) (k % 2 == 0 ? x : y).push_back(all[k]);
  return all_of(
      {few_repeats(slice(all, 0, 2 * points)), with("y against x", no_overlap(slice(y, 0, 4), x)),
       with("x against y", no_overlap(slice(x, 0, 4), y))},
      "nothing twice");
}

Verdict is_random(Seed seed) {
  return all_of({looks_uniform(coordinates(seed, 7)),
                 follows_seed(seed, [](Seed s) { return coordinates(s, 7); })},
                "uniform, and decided by the seed");
}

}  // namespace

std::vector<Check> checks() {
  return {{"every point lies in the square", 3, within_square},
          {"threads 0 and 1 share no numbers", 1, threads_share_nothing},
          {"any number of threads makes the points that one thread does", 2, same_for_any_split},
          {"the points are uniform, and follow the seed", 3, is_random},
          {"no number is used twice", 3, nothing_used_twice}};
}

}  // namespace course
