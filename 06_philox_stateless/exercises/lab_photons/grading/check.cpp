#include <cstdio>

#include "checker.hpp"
#include "lab.hpp"
#include "slab_theory.hpp"

float free_path(float u);
float new_direction(float u);
Fate follow(Slab slab, gpurand::engine& random);
void record(Fate fate, Slab slab, Tally* tally);
Run part_of(Run whole, std::uint32_t part, std::uint32_t parts);

// The checker's ways in, which run trace_photons and tally_photons as `threads` threads.
void launch_trace(std::size_t threads, Run run, Fate* fates);
void launch_tally(std::size_t threads, Run run, Tally* tally);

namespace course {
namespace {

constexpr Slab fog{2, 0.9f}, ink{100, 0};
constexpr std::uint32_t photons = 5003;

// The function's values over evenly spread u, sorted, must be the law's quantiles.
Verdict has_quantiles(const char* name, float (*function)(float), double (*quantile)(double)) {
  constexpr std::size_t n = 10000;
  std::vector<float> values(n);
  for (std::size_t i = 0; i < n; ++i) values[i] = function((static_cast<float>(i) + 0.5f) / n);
  if (Verdict finite = in_range(values, {-1e30, 1e30}); !finite.passed()) return finite;
  std::sort(values.begin(), values.end());
  for (const double share : {0.25, 0.5, 0.75, 0.01, 0.99}) {
    const double seen = values[static_cast<std::size_t>(share * n)];
    if (std::abs(seen - quantile(share)) < 0.01) continue;
    return verdict(false, format("%g%% of %s's values below %.3f", 100 * share, name, seen),
                   format("%g%% below %.3f", 100 * share, quantile(share)));
  }
  return verdict(true, "", "");
}

Verdict paths_are_exponential(Seed /*seed*/) {
  for (const float u : {0.0f, 1 - 0x1p-24f}) {
    if (free_path(u) >= 0 && std::isfinite(free_path(u))) continue;
    return verdict(false, format("%g from free_path(%.9g)", free_path(u), u), "a finite length");
  }
  return has_quantiles("free_path", free_path, [](double share) { return -std::log(1 - share); });
}

Verdict directions_are_even(Seed /*seed*/) {
  return has_quantiles("new_direction", new_direction, [](double share) { return 2 * share - 1; });
}

// One number for a fate: the depth of an absorbed photon, or one of these two.
constexpr double reflected = -1, transmitted = -2;

std::vector<double> as_numbers(const std::vector<Fate>& fates, Slab slab) {
  std::vector<double> numbers;
  for (const Fate& fate : fates) {
    if (detail::is_poison(fate)) {
      throw CheckFailure(
          format("saw nothing written to fates[%zu], expected a fate for each of "
                 "the %zu photons",
                 numbers.size(), fates.size()));
    }
    if (fate.end == End::absorbed && !(fate.depth >= 0 && fate.depth <= slab.thickness)) {
      throw CheckFailure(format("saw a photon absorbed at depth %g, expected a depth from 0 to %g",
                                fate.depth, slab.thickness));
    }
    numbers.push_back(fate.end == End::absorbed    ? fate.depth
                      : fate.end == End::reflected ? reflected
                                                   : transmitted);
  }
  return numbers;
}

std::string describe(double fate) {
  return fate == reflected     ? "reflected"
         : fate == transmitted ? "transmitted"
                               : format("absorbed at depth %.9g", fate);
}

Verdict match_theory(const std::vector<double>& fates, Slab slab, const Shares& theory) {
  const auto share = [&](const char* what, double low, double high, double expected) {
    const auto hits = std::count_if(fates.begin(), fates.end(),
                                    [&](double fate) { return fate >= low && fate <= high; });
    Verdict result = share_matches(hits, fates.size(), expected);
    result.seen += what;
    return result;
  };
  double front = 0;
  for (int layer = 0; layer < layers / 4; ++layer) front += theory.absorbed[layer];
  return with(format("thickness %g and albedo %g", slab.thickness, slab.albedo),
              all_of({share(" transmitted", transmitted, transmitted, theory.transmitted),
                      share(" reflected", reflected, reflected, theory.reflected),
                      share(" absorbed in the front quarter", 0, slab.thickness / 4, front)},
                     ""));
}

// The theory is worked out once, and serves every seed.
std::function<Verdict(Seed)> follows_theory(Slab slab) {
  return [slab, theory = slab_theory(slab)](Seed seed) {
    std::vector<Fate> fates;
    for (std::uint32_t photon = 0; photon < 50000; ++photon) {
      gpurand::engine random(seed, 0, photon);
      fates.push_back(follow(slab, random));
    }
    return match_theory(as_numbers(fates, slab), slab, theory);
  };
}

std::vector<double> trace(std::size_t threads, Run run) {
  const auto launch = [&](Fate* fates, std::size_t) { launch_trace(threads, run, fates); };
  return as_numbers(gpu_output<Fate>(run.count, launch), run.slab);
}

Verdict same_fates(const std::vector<double>& seen, const std::vector<double>& expected,
                   std::size_t first, const char* where) {
  const std::size_t i =
      std::mismatch(seen.begin(), seen.end(), expected.begin()).first - seen.begin();
  if (i == seen.size()) return verdict(true, "", "");
  return verdict(false, format("photon %zu ", first + i) + describe(seen[i]),
                 "it to be " + describe(expected[i]) + ", as " + where);
}

Verdict traces_every_photon(Seed seed) {
  static const Shares theory = slab_theory(fog);
  return for_each("threads", {photons, 256, 8192}, [&](std::size_t threads) {
    return match_theory(trace(threads, {fog, seed, 0, 0, photons}), fog, theory);
  });
}

Verdict fates_ignore_shape(Seed seed) {
  const Run run{fog, seed, 0, 0, photons};
  const std::vector<double> one_each = trace(photons, run);
  return for_each("threads", {256, 7, 1, 8192}, [&](std::size_t threads) {
    return same_fates(trace(threads, run), one_each, 0, "with a thread for each photon");
  });
}

// In ink every photon is absorbed at its first collision, so the depths show the random numbers.
Verdict photons_are_named(Seed seed) {
  const auto depths = [](Seed s, std::uint64_t stream) {
    return trace(256, {ink, s, stream, 0, photons});
  };
  const std::vector<double> whole = depths(seed, 0);
  return all_of({with("run.first = 1000",
                      same_fates(trace(256, {ink, seed, 0, 1000, 50}), slice(whole, 1000, 50), 1000,
                                 "in the run that starts at photon 0")),
                 with("neighbouring photons", neighbours_uncorrelated(whole)),
                 with("two streams", disjoint(whole, depths(seed, 1))),
                 with("two seeds", disjoint(whole, depths(seed + 1, 0))),
                 with("the next seed in place of the next stream",
                      disjoint(depths(seed, 1), depths(seed + 1, 0)))},
                "");
}

// Reflected, transmitted, the layers, and the ticks.
using Counts = std::vector<unsigned long long>;

Counts counts_of(const Tally& tally) {
  Counts counts{tally.reflected.value(), tally.transmitted.value()};
  for (const Counter& layer : tally.absorbed) counts.push_back(layer.value());
  counts.push_back(tally.depth_ticks.value());
  return counts;
}

Verdict same_counts(const Counts& seen, const Counts& expected, const char* where,
                    double tick_slack = 0) {
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const bool ticks = i + 1 == seen.size();
    const double off = std::abs(static_cast<double>(seen[i]) - static_cast<double>(expected[i]));
    if (off <= (ticks ? tick_slack : 0)) continue;
    const std::string name = ticks    ? "depth_ticks"
                             : i == 0 ? "reflected"
                             : i == 1 ? "transmitted"
                                      : format("absorbed[%zu]", i - 2);
    return verdict(false, format_count(seen[i]) + " in " + name, format_count(expected[i]) + where);
  }
  return verdict(true, "", "");
}

Verdict records_rightly(Seed /*seed*/) {
  const auto records = [](double number, Fate fate, std::size_t counter) {
    const GuardedArray<Tally> tally(std::vector<Tally>(1), Memory::cpu);
    record(fate, fog, tally.data());
    Counts expected = counts_of({});
    expected[counter] = 1;
    if (number >= 0) expected.back() = std::llround(number * ticks_per_length);
    return with("one photon " + describe(number) + " in a slab of thickness 2",
                same_counts(counts_of(tally.values()[0]), expected, "", number > 0 ? 1 : 0));
  };
  return all_of({records(reflected, {End::reflected, -0.5f}, 0),
                 records(transmitted, {End::transmitted, 2.5f}, 1),
                 records(0.75, {End::absorbed, 0.75f}, 2 + 7), records(0, {End::absorbed, 0}, 2),
                 records(2, {End::absorbed, 2}, 2 + layers - 1)},
                "");
}

Counts tally_of(std::size_t threads, const std::vector<Run>& runs) {
  const GuardedArray<Tally> tally(std::vector<Tally>(1));
  for (const Run& run : runs) launch_tally(threads, run, tally.data());
  return counts_of(tally.values()[0]);
}

Verdict tallies_the_fates(Seed seed) {
  const Run run{fog, seed, 3, 1000, photons};
  Tally expected;
  for (const double fate : trace(256, run)) {
    const End end = fate == reflected     ? End::reflected
                    : fate == transmitted ? End::transmitted
                                          : End::absorbed;
    record({end, static_cast<float>(fate)}, fog, &expected);
  }
  return same_counts(tally_of(256, {run}), counts_of(expected), ", as from trace_photons", photons);
}

Verdict tally_ignores_shape(Seed seed) {
  const Run run{fog, seed, 0, 0, photons};
  const Counts one_each = tally_of(photons, {run});
  return for_each("threads", {256, 7, 1, 8192}, [&](std::size_t threads) {
    return same_counts(tally_of(threads, {run}), one_each, ", as with a thread for each photon");
  });
}

std::vector<Run> split(Run whole, std::uint32_t parts) {
  std::vector<Run> runs;
  runs.reserve(parts);
  for (std::uint32_t part = 0; part < parts; ++part) runs.push_back(part_of(whole, part, parts));
  return runs;
}

Verdict parts_fit(Run whole, std::uint32_t parts) {
  const std::string circumstances =
      format_count(whole.count) +
      format(" photons from number %u, in %u parts", whole.first, parts);
  const std::uint64_t largest = (std::uint64_t{whole.count} + parts - 1) / parts;
  std::uint64_t next = whole.first;
  for (const Run& run : split(whole, parts)) {
    if (run.count > 0 && (run.first != next || run.count > largest)) {
      return with(
          circumstances,
          verdict(false, format("a part with first = %u and count = %u", run.first, run.count),
                  "first = " + std::to_string(next) + " and a count of at most " +
                      std::to_string(largest)));
    }
    next += run.count;
  }
  return with(circumstances, verdict(next - whole.first == whole.count,
                                     format_count(next - whole.first) + " photons in the parts",
                                     format_count(whole.count)));
}

Verdict parts_cover_the_run(Seed seed) {
  return all_of({parts_fit({fog, seed, 0, 0, 12}, 3), parts_fit({fog, seed, 0, 100, 10}, 4),
                 parts_fit({fog, seed, 0, 0, 3}, 5), parts_fit({fog, seed, 0, 5, 4000000000}, 7)},
                "");
}

Verdict parts_add_up(Seed seed) {
  const Run whole{fog, seed, 2, 40, photons};
  return same_counts(tally_of(64, split(whole, 7)), tally_of(256, {whole}),
                     ", as from the whole run");
}

}  // namespace

std::vector<Check> checks() {
  return in_stages(
      {{"two small samplers",
        {{"free paths are finite and exponential", 1, paths_are_exponential},
         {"all directions in space are equally likely", 2, directions_are_even}}},
       {"one photon",
        {{"a slab that only absorbs obeys Beer's law", 3, follows_theory({1, 0})},
         {"a slab that only scatters agrees with theory", 4, follows_theory({4, 1})},
         {"a slab that does both agrees with theory", 5, follows_theory(fog)}}},
       {"many threads",
        {{"every photon gets a fate", 6, traces_every_photon},
         {"a photon's fate does not depend on the number of threads", 7, fates_ignore_shape},
         {"the seed, the stream and the photon's number decide its fate", 8, photons_are_named}}},
       {"adding up",
        {{"record counts a photon in the right place", 9, records_rightly},
         {"the tally holds the photons of stage 3", 10, tallies_the_fates},
         {"the tally does not depend on the number of threads", 10, tally_ignores_shape}}},
       {"many machines",
        {{"the parts are even, and hold each photon once", 11, parts_cover_the_run},
         {"the parts add up to the tally of the whole", 12, parts_add_up}}}});
}

PictureData finale() {
  constexpr std::uint32_t many = 100000;
  const Run run{fog, 1, 0, 0, many};
  const Shares in_fog = slab_theory(fog);
  std::puts("100,000 photons in a slab of thickness 2 and albedo 0.9:");
  std::puts("  machines  threads  reflected  transmitted  depth_ticks");
  Counts counts;
  for (const auto& [parts, threads] : {std::pair{1u, 32u}, {1u, many}, {7u, 1000u}}) {
    counts = tally_of(threads, split(run, parts));
    std::printf("  %8u  %7u  %9llu  %11llu  %llu\n", parts, threads, counts[0], counts[1],
                counts.back());
  }
  std::printf("  theory             %9.0f  %11.0f\n", in_fog.reflected * many,
              in_fog.transmitted * many);

  PictureData data{{"fog_thickness", {fog.thickness}}, {"layers_theory", in_fog.absorbed}};
  for (const auto count : slice(counts, 2, layers)) {
    data["layers"].push_back(static_cast<double>(count) / many);
  }
  std::uint64_t stream = 1;  // each experiment has its own
  for (const float thickness : {0.1f, 0.3f, 0.6f, 1.0f, 1.5f, 2.0f, 3.0f, 4.0f, 5.0f, 6.0f}) {
    const Slab slab{thickness, fog.albedo};
    const Counts seen = tally_of(1000, {{slab, 1, stream++, 0, photons}});
    const Shares theory = slab_theory(slab);
    data["thickness"].push_back(thickness);
    data["reflected"].push_back(static_cast<double>(seen[0]) / photons);
    data["transmitted"].push_back(static_cast<double>(seen[1]) / photons);
    data["reflected_theory"].push_back(theory.reflected);
    data["transmitted_theory"].push_back(theory.transmitted);
  }
  return data;
}

}  // namespace course
