// For main.cpp: what a generator costs in an ordering. A card times it. The practice GPU can't look
// into cuRAND's own kernels, so its counts come from the layout of step 2.
#pragma once

#include <algorithm>

#include "checks/statistics.hpp"
#include "curand_host.hpp"
#include "program/lesson.hpp"

namespace course {

using namespace curand_host;

// How many subsequences take turns before the first has its next turn.
inline std::uint64_t threads_of(const Kind& kind) {
  std::uint64_t last = 0;
  for (std::uint64_t index = 0; origin_of(kind, index).subsequence >= last; ++index) {
    last = origin_of(kind, index).subsequence;
  }
  return last + 1;
}

inline Generator set_up(const Lesson& lesson, const std::string& label, const Kind& kind) {
  std::unique_ptr<Generator> generator;
  const auto make = [&] { generator = std::make_unique<Generator>(kind, lesson.seed()); };
  if (practice::active) {
    make();
    lesson.count(label, format_count(threads_of(kind)) + " threads");
  } else {
    lesson.timing(label, setup_seconds(make));
  }
  return std::move(*generator);
}

template <class Step>
void time_fill(const Lesson& lesson, const std::string& label, Step& step, std::size_t n) {
  const DeviceArray<float> out(n);
  lesson.cost(label, [&] { step.fill(out.data(), n); }, static_cast<double>(n));
}

inline void show_fill_cost(const Lesson& lesson, const std::string& label, Generator& generator) {
  if (!practice::active) return time_fill(lesson, label, generator, lesson.n());
  const auto threads = static_cast<double>(threads_of(generator.kind()));
  lesson.count(label, format("%.1f values a thread", static_cast<double>(lesson.n()) / threads));
}

inline void run_kind(Lesson& lesson, const Kind& kind) {
  Generator generator = set_up(lesson, std::string(kind.name) + ": set-up", kind);
  const auto values =
      next_values(Memory::gpu, generator, std::min<std::size_t>(lesson.n(), 100000));
  // The seeded ordering gives its threads related seeds, and promises less.
  const bool sound = kind.ordering != CURAND_ORDERING_PSEUDO_SEEDED;
  const Verdict range = in_range(values, above_zero_to_one);
  lesson.check("  its values",
               sound ? all_of({range, looks_uniform(values)}, "uniform in (0, 1]") : range);
  show_fill_cost(lesson, "  fill on the GPU", generator);
}

// Among a million doubles, chance makes no two equal. This is reported and not checked, because
// the fault is cuRAND's, and depends on its version and the card.
inline void count_repeated_normals(Lesson& lesson) {
  const std::size_t n = std::min<std::size_t>(lesson.n(), 1'000'000);
  lesson.section("Extra: exact repeats among " + format_count(n) + " normal doubles",
                 "Chance alone repeats none, so any repeat is a copy that cuRAND made.");
  for (const char* name : {"xorwow", "xorwow_dynamic", "philox_dynamic"}) {
    Generator generator(kind_named(name), lesson.seed());
    generator.accept_repeated_normals();
    auto values = gpu_output<double>(
        n, [&](double* out, std::size_t) { generator.normal(0.0, 1.0, out, n); });
    std::sort(values.begin(), values.end());
    lesson.note(name, format_count(values.end() - std::unique(values.begin(), values.end())));
  }
}

inline void try_every_ordering(Lesson& lesson) {
  lesson.section("Extra: every generator and ordering",
                 "The ordering follows the underscore, and can change the numbers and the speed.");
  for (const Kind& kind : pseudorandom_kinds()) {
    if (kind.type == CURAND_RNG_PSEUDO_MT19937 && lesson.n() < 10'000) {
      lesson.check(kind.name, skipped("too slow to start for under 10,000 values"));
    } else {
      run_kind(lesson, kind);
    }
  }
  count_repeated_normals(lesson);
}

}  // namespace course
