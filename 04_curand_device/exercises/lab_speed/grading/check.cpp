#include <cstdio>

#include "checker.hpp"
#include "cuda_check.hpp"
#include "gpu/device.hpp"
#include "gpu/timing.hpp"
#include "lab.hpp"
#include "profiler.hpp"

std::size_t count_sectors(const std::vector<Access>& accesses);

namespace course {
namespace {

constexpr const char* rung_names[] = {"state_per_element", "in_chunks", "side_by_side",
                                      "four_at_once", "any_address"};
constexpr int top_rung = 5;

// State i is subsequence i of the seed.
std::vector<curandState> new_states(Seed seed, std::size_t count) {
  std::vector<curandState> states(count);
  curand_init(seed, 0, 0, states.data());
  for (std::size_t i = 1; i < count; ++i) {
    states[i] = states[i - 1];
    skipahead_sequence(1, &states[i]);
  }
  return states;
}

Profiler profile(int rung, Shape shape, Seed seed) {
  return {rung, shape, new_states(seed, shape.threads)};
}

Verdict counts_sectors(const char* name, const std::vector<Access>& accesses, double expected) {
  return returns(format("count_sectors of %s", name), static_cast<double>(count_sectors(accesses)),
                 expected);
}

std::vector<Access> warp(std::uintptr_t start, std::size_t step, std::size_t bytes) {
  std::vector<Access> accesses;
  accesses.reserve(Profiler::warp_size);
  for (std::size_t lane = 0; lane < Profiler::warp_size; ++lane) {
    accesses.push_back({start + lane * step, bytes});
  }
  return accesses;
}

Verdict counts_plain_accesses(Seed /*seed*/) {
  return all_of({counts_sectors("32 floats side by side from address 0", warp(0, 4, 4), 4),
                 counts_sectors("32 floats side by side from address 4", warp(4, 4, 4), 5),
                 counts_sectors("32 floats that lie 1,024 bytes apart", warp(0, 1024, 4), 32),
                 counts_sectors("floats at 0, 64 and 8", {{0, 4}, {64, 4}, {8, 4}}, 2),
                 counts_sectors("floats at 0 and 2^40", {{0, 4}, {std::uintptr_t{1} << 40, 4}}, 2),
                 counts_sectors("no accesses", {}, 0)},
                "");
}

Verdict counts_wide_accesses(Seed /*seed*/) {
  return all_of({counts_sectors("16 bytes at address 16", {{16, 16}}, 1),
                 counts_sectors("48 bytes at address 48", {{48, 48}}, 2),
                 counts_sectors("48 bytes at address 24", {{24, 48}}, 3)},
                "");
}

// Any mapping of elements to threads will do.
std::function<Verdict(Seed)> fills_rightly(int rung) {
  return [rung](Seed seed) {
    std::vector<Shape> shapes = {{1024, 64}, {10, 4}, {1001, 64}, {1002, 7}, {1003, 1},
                                 {5, 64},    {2, 1},  {1, 3},     {0, 32}};
    for (const std::size_t offset : {1, 2, 3, 4, 7}) {
      if (rung < top_rung) break;
      shapes =
          joined(shapes, {{1001, 64, offset}, {14, 1, offset}, {2, 2, offset}, {0, 2, offset}});
    }
    for (const Shape shape : shapes) {
      const Verdict result = verdict_of([&] {
        profile(rung, shape, seed);
        return verdict(true, "", "");
      });
      if (result.passed()) continue;
      return with(format("n = %zu and %zu threads", shape.n, shape.threads) +
                      (shape.offset > 0 ? format(", from address %zu", 4 * shape.offset) : ""),
                  result);
    }
    return verdict(true, "", "");
  };
}

// All three are for one value.
struct Costs {
  double state_bytes, sector_bytes, stores;
};

Costs costs_of(const Profiler& run) {
  double sectors = 0, stores = 0;
  for (const auto& instruction : run.instructions) {
    sectors += static_cast<double>(count_sectors(instruction.second));
    stores += static_cast<double>(instruction.second.size());
  }
  const auto n = static_cast<double>(run.values().size());
  return {static_cast<double>(run.state_bytes) / n, sectors * sector_bytes / n, stores / n};
}

// Rung 5 is always measured one float past an aligned address.
Shape measured_shape(int rung, std::size_t n, std::size_t threads) {
  return {n, rung == 1 ? n : threads, rung == top_rung ? 1u : 0u};
}

// A rung must keep the savings of the rungs below it.
std::function<Verdict(Seed)> is_thrifty(int rung) {
  return [rung](Seed seed) {
    const Shape shape = measured_shape(rung, 16387, 64);
    const Profiler run = profile(rung, shape, seed);
    const Costs costs = costs_of(run);
    const std::size_t fair = shape.n / shape.threads;
    return all_of(
        {verdict(run.most_by_one_thread <= fair + shape.threads,
                 format("one thread store %zu of the %zu values", run.most_by_one_thread, shape.n),
                 format("each of the %zu threads to store about %zu", shape.threads, fair)),
         verdict(costs.state_bytes < 0.4,
                 format("%.3g bytes of state moved for each value", costs.state_bytes),
                 "0.375, from one load and one save in each thread"),
         verdict(rung < 3 || costs.sector_bytes < 4.4,
                 format("%.3g bytes of sectors touched for each value", costs.sector_bytes),
                 "about 4"),
         verdict(rung < 4 || costs.stores < 0.26,
                 format("%.3g stores for each value", costs.stores), "about 0.25")},
        "");
  };
}

// Values a second, after proof that the kernel without notes stores what the one with them does.
double rate_on_gpu(int rung, Seed seed) {
  const Shape small = measured_shape(rung, 1003, 64);
  // 256 threads on each multiprocessor keep the memory busy. Both sizes are too large for a cache.
  const Shape large =
      measured_shape(rung, std::size_t{1} << (rung == 1 ? 22 : 26),
                     256 * static_cast<std::size_t>(gpu().properties.multiProcessorCount));
  const DeviceArray<curandState> states(large.threads);
  launch_set_up(seed, states.data(), large.threads);

  const auto launch = [&](float* out, std::size_t n) {
    launch_rung(rung, {states.data(), small.threads, out, n});
  };
  // Sorted, since two compilations may put the draws for a call's arguments in different orders.
  std::vector<float> timed = gpu_output<float>(small.n, launch, small.offset);
  std::vector<float> noted = profile(rung, small, seed).values();
  Verdict same = all_written(timed);
  if (same.passed()) {
    for (auto* values : {&timed, &noted}) std::sort(values->begin(), values->end());
    same = close_values(timed, noted, 1e-6);
  }
  if (!same.passed())
    throw CheckFailure(with(format("%s on the GPU", rung_names[rung - 1]), same).text());

  const DeviceArray<float> out(large.n + large.offset);
  const Fill fill(states.data(), large.threads, out.data() + large.offset, large.n);
  return static_cast<double>(large.n) / median_gpu_seconds([&] { launch_rung(rung, fill); });
}

void time_on_gpu(Seed seed, PictureData& data) {
  const DeviceArray<float> out(std::size_t{1} << 26);
  const double limit = static_cast<double>(out.size()) / median_gpu_seconds([&] {
                         CUDA_CHECK(cudaMemsetAsync(out.data(), 1, out.bytes()));
                       });
  std::printf("\nTimed on %s, where cudaMemset stores floats at %s:\n", gpu().name().c_str(),
              format_rate(limit).c_str());
  data["limit"] = {limit};
  for (int rung = 1; rung <= top_rung; ++rung) {
    const double rate = rate_on_gpu(rung, seed);
    std::printf("  %d %-18s%10s %5.0f%% of that\n", rung, rung_names[rung - 1],
                format_rate(rate).c_str(), 100 * rate / limit);
    data["rates"].push_back(rate);
  }
}

}  // namespace

std::vector<Check> checks() {
  return in_stages(
      {{"count the traffic",
        {{"a sector is counted once, however many threads touch it", 1, counts_plain_accesses},
         {"a wide access touches every sector that it overlaps", 2, counts_wide_accesses}}},
       {"many values from one state",
        {{"in_chunks gives each element a fresh value", 3, fills_rightly(2)},
         {"the threads share the work, and each state travels twice", 4, is_thrifty(2)}}},
       {"whole sectors",
        {{"side_by_side gives each element a fresh value", 5, fills_rightly(3)},
         {"a warp's store fills the sectors that it touches", 6, is_thrifty(3)}}},
       {"wide stores",
        {{"four_at_once gives each element a fresh value", 7, fills_rightly(4)},
         {"nearly every store holds four values", 8, is_thrifty(4)}}},
       {"any address",
        {{"any_address gives each element a fresh value", 10, fills_rightly(5)},
         {"the stores stay wide at an odd address", 11, is_thrifty(5)}}}});
}

PictureData finale() {
  constexpr Seed seed = 1;
  PictureData data;
  std::puts("Counted for each value:  state bytes  sector bytes  stores");
  for (int rung = 1; rung <= top_rung; ++rung) {
    const Costs costs =
        costs_of(profile(rung, measured_shape(rung, rung == 1 ? 1024 : 65536, 64), seed));
    std::printf("  %d %-21s%11.2f%14.2f%8.2f\n", rung, rung_names[rung - 1], costs.state_bytes,
                costs.sector_bytes, costs.stores);
    data["state_bytes"].push_back(costs.state_bytes);
    data["sector_bytes"].push_back(costs.sector_bytes);
  }
  if (practice::active) {
    std::puts("Only a card can be timed, so this picture shows speeds recorded on an H100.");
  } else {
    time_on_gpu(seed, data);
  }
  return data;
}

}  // namespace course
