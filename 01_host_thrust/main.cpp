// Runs, checks and times the steps of lesson 01, in the order of its page.
// Run it in the course's top folder:  ./course run 01
#include <algorithm>
#include <cmath>

#include "application/judge.hpp"
#include "checks/statistics.hpp"
#include "host_thrust.hpp"
#include "program/lesson.hpp"
#include "steps/store_only.hpp"

namespace {

using namespace course;
using namespace host_thrust;

template <class Step>
void check_and_time(Lesson& lesson, Step step, const std::vector<float>& expected) {
  const std::size_t n = lesson.n();
  std::vector<float> values = next_values(Memory::cpu, step, n);
  lesson.check("equals the reference", equal_values(values, expected));
  lesson.check("stays in its interval", in_range(values, zero_to_below_one));
  lesson.check("looks uniform", looks_uniform(values));
  lesson.timing("fill on the CPU", median_cpu_seconds([&] { step.fill(values.data(), n); }),
                static_cast<double>(n));
}

void step_1_rand(Lesson& lesson) {
  lesson.section("Step 1: rand()",
                 "The reference is rand() written out, and M/s is millions of values a second.");
  check_and_time(lesson, CRand(lesson.seed()), reference_rand(lesson.seed(), lesson.n()));
}

void step_2_engine(Lesson& lesson, const std::vector<float>& expected) {
  lesson.section("Step 2: an engine of your own",
                 "The state lives in an object of ours, where no other code can draw from it.");
  check_and_time(lesson, EngineAndDistribution(lesson.seed()), expected);
}

void step_3_every_core(Lesson& lesson, const std::vector<float>& expected) {
  lesson.section("Step 3: every core, the same numbers",
                 "Each thread jumps to its own share of step 2's sequence.");
  OpenMpDiscard step(lesson.seed()), seven(lesson.seed(), 7);
  lesson.note("threads", std::to_string(step.threads()));
  check_and_time(lesson, step, expected);
  lesson.check("7 threads give the same numbers",
               equal_values(next_values(Memory::cpu, seven, lesson.n()), expected));
}

void step_4_copy(Lesson& lesson, HostMemory memory, const std::vector<float>& expected) {
  const bool pinned = memory == HostMemory::pinned;
  lesson.section(format("Step 4: the copy, from %s memory", pinned ? "pinned" : "pageable"),
                 pinned ? "Pinned memory stays where it is, so a card reads it directly."
                        : "Pageable memory may move, so the driver copies it to a safe place.");
  const std::size_t n = lesson.n();
  const auto values = static_cast<double>(n);
  {
    CopyToGpu step(lesson.seed(), memory);
    lesson.check("equals the reference", equal_values(next_values(Memory::gpu, step, n), expected));
    const DeviceArray<float> out(n);
    if (practice::active) return lesson.count("the copy", format_count(out.bytes()) + " bytes");
    lesson.timing("fill and copy", median_cpu_seconds([&] { step.fill(out.data(), n); }), values);
  }
  const HostBuffer buffer(memory, n);
  std::copy(expected.begin(), expected.end(), buffer.data());
  const DeviceArray<float> out(n);
  const auto copy = [&] {
    CUDA_CHECK(cudaMemcpy(out.data(), buffer.data(), out.bytes(), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaDeviceSynchronize());
  };
  lesson.timing("the copy alone", median_cpu_seconds(copy), values);
}

// A small call is shorter than the clock can resolve, so calls are timed in batches.
template <class Call>
double seconds_per_call(Call call) {
  constexpr int calls = 20;
  const auto batch = [&] {
    for (int i = 0; i < calls; ++i) call();
  };
  return median_cpu_seconds(batch) / calls;
}

void step_4_small_arrays(Lesson& lesson) {
  lesson.section("Step 4: when the CPU wins",
                 "One CPU core makes n numbers, and races a kernel that only stores n constants.");
  constexpr std::size_t largest = 65536;
  const auto store = [](float* out, std::size_t n) { store_only(0.5f, out, n); };
  lesson.check("the kernel stores its constant",
               equal_values(gpu_output<float>(largest, store), std::vector<float>(largest, 0.5f)));

  EngineAndDistribution step(lesson.seed());
  std::vector<float> on_cpu(largest);
  const DeviceArray<float> on_gpu(largest);
  std::size_t cpu_wins_up_to = 0;
  for (std::size_t n = 64; n <= largest; n *= 2) {
    const auto launch = [&] {
      store(on_gpu.data(), n);
      CUDA_CHECK(cudaDeviceSynchronize());
    };
    const double cpu = seconds_per_call([&] { step.fill(on_cpu.data(), n); });
    std::string rival;
    if (practice::active) {
      rival = "one launch of " + format_count(practice::count(launch).threads) + " threads";
    } else {
      const double card = seconds_per_call(launch);
      rival = format_seconds(card);
      if (cpu < card) cpu_wins_up_to = n;
    }
    lesson.note("n = " + format_count(n), "CPU " + format_seconds(cpu) + ", GPU " + rival);
  }
  const std::string last_win = cpu_wins_up_to > 0 ? "n = " + format_count(cpu_wins_up_to) : "none";
  lesson.note("the largest of these that the CPU wins",
              practice::active ? "only a card can tell" : last_win);
}

// A p-value as a verdict. A sound generator falls below the limit once in a million runs.
Verdict acquitted(const char* statistic, Finding finding) {
  return verdict(finding.p_value >= false_alarm_rate,
                 format("%s %.5g, p = %.3g", statistic, finding.statistic, finding.p_value),
                 "p above 1e-06");
}

void trial(Lesson& lesson, const char* statistic, Finding (*test)(const Suspect&),
           const std::vector<std::string>& known_to_fail) {
  for (const auto make : {randu, minstd, xorwow, philox}) {
    const Suspect suspect = make(lesson.seed());
    const Verdict found = acquitted(statistic, test(suspect));
    if (std::count(known_to_fail.begin(), known_to_fail.end(), suspect.name) == 0) {
      lesson.check(suspect.name + " passes", found);
    } else {
      lesson.check("caught: " + suspect.name, verdict(found.failed(), found.seen, "a tiny p"));
    }
  }
}

void application(Lesson& lesson) {
  lesson.section("Application: is this generator any good? The dice test",
                 "Each generator rolls a die, and p is the chance that a fair die does as badly.");
  trial(lesson, "chi-square", dice_test, {});
  lesson.section("Application: the cube test",
                 "Three numbers make a point, and the points should fill 4,096 cells evenly.");
  trial(lesson, "chi-square", cube_test, {"RANDU"});
  lesson.section("Application: the rank test",
                 "The rank says how many of 512 rows of bits are new, and no XOR of other rows.");
  trial(lesson, "rank", rank_test, {"RANDU", "XORWOW"});

  for (const Suspect& suspect : {minstd(lesson.seed()), randu(lesson.seed())}) {
    std::vector<double> coordinates(3 * 5000);
    for (double& x : coordinates) x = std::ldexp(suspect.next_word(), -suspect.bits);
    lesson.plot(suspect.name, coordinates);
  }
}

void trap(Lesson& lesson) {
  lesson.section("The trap: a seed for each thread",
                 "Thread t gets the seed t, and rolls a die with its first number.");
  std::vector<float> first_values(600);
  std::vector<unsigned> faces(6);
  for (std::size_t thread = 0; thread < first_values.size(); ++thread) {
    EngineAndDistribution(thread + 1).fill(&first_values[thread], 1);
    ++faces[static_cast<std::size_t>(first_values[thread] * 6)];
  }
  lesson.note("seeds 1, 2 and 3 start at",
              format("%.6f, %.6f and %.6f", first_values[0], first_values[1], first_values[2]));
  lesson.note("of 600 threads, these roll a one", std::to_string(faces[0]));
  lesson.check_rejects("the dice test", acquitted("chi-square", chi_square_test(faces)));

  constexpr std::size_t threads = 96, draws = 96;
  lesson.plot("one_seed", reference_engine(lesson.seed(), threads * draws));
  for (std::size_t thread = 0; thread < threads; ++thread) {
    lesson.plot("seed_per_thread", reference_engine(thread + 1, draws));
  }
}

void run_lesson(Lesson& lesson) {
  // At the peak the host holds the reference, a staging or guarded buffer, and a result.
  lesson.begin(3 * sizeof(float), sizeof(float));
  if (lesson.runs_step(1)) step_1_rand(lesson);
  const std::vector<float> expected = reference_engine(lesson.seed(), lesson.n());
  if (lesson.runs_step(2)) step_2_engine(lesson, expected);
  if (lesson.runs_step(3)) step_3_every_core(lesson, expected);
  if (lesson.runs_step(4)) {
    step_4_copy(lesson, HostMemory::pageable, expected);
    step_4_copy(lesson, HostMemory::pinned, expected);
    step_4_small_arrays(lesson);
  }
  if (!lesson.runs_all()) return;
  application(lesson);
  trap(lesson);
}

}  // namespace

int main(int argc, char** argv) {
  return Lesson("01_host_thrust", "random numbers on the CPU", /*steps=*/4,
                /*n_on_card=*/10'000'000, /*n_in_practice=*/1'000'000)
      .run(argc, argv, run_lesson);
}
