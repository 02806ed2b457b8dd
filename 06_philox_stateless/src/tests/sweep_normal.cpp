// Puts all 2^32 words through the float normal's radius and angle. A normal is their rounded
// product, so the two largest errors bound its error for all 2^64 pairs of words.
#include <algorithm>
#include <cstdio>
#include <vector>

#include "checks/exact.hpp"
#include "exact.hpp"
#include "gpurand/vectorised.hpp"
#include "sweep_loop.hpp"

namespace {

constexpr std::uint32_t angles = 1u << 23;  // they repeat after this many words

struct Findings {
  double radius_error = 0;  // over max(1, radius)
  double angle_error = 0;   // of a cosine or a sine
  double largest_radius = 0;
  std::uint64_t not_finite = 0, unlike_cpu = 0;

  void add(const Findings& other) {
    radius_error = std::max(radius_error, other.radius_error);
    angle_error = std::max(angle_error, other.angle_error);
    largest_radius = std::max(largest_radius, other.largest_radius);
    not_finite += other.not_finite;
    unlike_cpu += other.unlike_cpu;
  }
  double normal_error() const { return (radius_error + angle_error + 0x1p-24) * (1 + 0x1p-10); }
};

struct Direction {
  double cosine, sine;
};

std::vector<Direction> exact_directions() {
  std::vector<Direction> directions(angles);
#pragma omp parallel for
  for (std::uint32_t word = 0; word < angles; ++word) {
    const auto angle = static_cast<double>(exact_angle<float>(word));
    directions[word] = {std::cos(angle), std::sin(angle)};
  }
  return directions;
}

// Judges one batch: the GPU's pieces if there are any, and otherwise the CPU's.
Findings examine(std::uint32_t first, const Pieces* from_gpu, const Direction* exact) {
  Pieces from_cpu[batch];
  gpurand::run_vectorised([&from_cpu, first] {
    for (std::uint32_t i = 0; i < batch; ++i) from_cpu[i] = pieces_of<false>(first + i);
  });
  const Pieces* pieces = from_gpu != nullptr ? from_gpu : from_cpu;
  const double sign = first >> 31 ? -1 : 1;

  Findings found;
  double radius = 0;
  for (std::uint32_t i = 0; i < batch; ++i) {
    const std::uint32_t word = first + i;  // up to 256 neighbours round to the same uniform
    if (i == 0 || static_cast<float>(word) != static_cast<float>(word - 1)) {
      radius = static_cast<double>(exact_radius<float>(word));
    }
    const Pieces p = pieces[i];
    found.add({std::abs(p.radius - radius) / std::max(1.0, radius),
               std::max(std::abs(p.cosine - sign * exact[i].cosine),
                        std::abs(p.sine - sign * exact[i].sine)),
               p.radius, !std::isfinite(p.radius + p.cosine + p.sine),
               !course::detail::same_bits(p, from_cpu[i])});
  }
  return found;
}

Findings sweep_pieces(bool on_gpu, bool fast, const std::vector<Direction>& exact) {
  return sweep<Findings, Pieces>(
      on_gpu, [&](std::uint32_t first, Pieces* out) { pieces_on_gpu(fast, first, out); },
      [&](std::uint32_t first, const Pieces* from_gpu) {
        return examine(first, from_gpu, &exact[first % angles]);
      });
}

void print(const char* name, const Findings& found) {
  std::printf(
      "%s: %s not finite, tail %.3f, errors: radius %.2e, angle %.2e, normal at most %.2e\n", name,
      course::format_count(found.not_finite).c_str(), found.largest_radius, found.radius_error,
      found.angle_error, found.normal_error());
}

}  // namespace

bool sweep_normal(bool on_gpu) {
  const std::vector<Direction> exact = exact_directions();
  const Findings portable = sweep_pieces(on_gpu, false, exact);
  print("normal", portable);
  const bool sound = portable.not_finite == 0 && portable.unlike_cpu == 0 &&
                     portable.normal_error() <= 1e-6 && portable.largest_radius >= 6.6;
  if (!sound) std::puts("expected finite, equal, within 1e-6, and a tail past 6.6");
  if (!on_gpu) return sound;
  std::printf("normal: GPU and CPU differ for %s words\n",
              course::format_count(portable.unlike_cpu).c_str());
  const Findings fast = sweep_pieces(true, true, exact);
  print("fast_normal", fast);
  return sound && fast.not_finite == 0;
}
