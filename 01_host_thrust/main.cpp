// Runs, checks and times the steps of lesson 01.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "checks/statistics.hpp"
#include "host_thrust.hpp"
#include "application/judge.hpp"
#include "program/lesson.hpp"
#include "steps/store_only.hpp"

namespace {

using namespace course;
using namespace host_thrust;

template <class Step>
void run_cpu_step(Lesson& lesson, Step step, const std::vector<float>& expected) {
  const std::size_t n = lesson.n();
  std::vector<float> values = next_values(Memory::cpu, step, n);
  lesson.check("equals the reference", equal_values(values, expected));
  lesson.check("stays in its interval", in_range(values, zero_to_below_one));
  lesson.check("looks uniform", looks_uniform(values));
  lesson.timing("fill on the CPU", median_cpu_seconds([&] { step.fill(values.data(), n); }),
                static_cast<double>(n));
}

// A p-value as a verdict. A sound generator falls below the limit once in a million runs.
Verdict acquitted(const char* statistic, Finding finding) {
  return verdict(finding.p_value >= false_alarm_rate,
                 format("%s %.5g, p = %.3g", statistic, finding.statistic, finding.p_value),
                 "p above 1e-06");
}

void judge_generators(Lesson& lesson) {
  lesson.section("Application: is this generator any good?");
  lesson.explain(
      "p is the chance that truly random numbers would do this badly. A p below one in a million "
      "convicts the generator.");
  const auto trial = [&](const char* statistic, Finding (*test)(const Suspect&),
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
  };
  lesson.explain("The dice test rolls a die 60,000 times, and counts each face.");
  trial("chi-square", dice_test, {});
  lesson.explain("The cube test makes points from three numbers each, and counts 4,096 cells.");
  trial("chi-square", cube_test, {"RANDU"});
  lesson.explain("The rank test asks how many of 512 rows of bits are new, and no XOR of others.");
  trial("rank", rank_test, {"RANDU", "XORWOW"});

  for (const Suspect& suspect : {minstd(lesson.seed()), randu(lesson.seed())}) {
    std::vector<double> coordinates(3 * 5000);
    for (double& x : coordinates) x = std::ldexp(suspect.next_word(), -suspect.bits);
    lesson.plot(suspect.name, coordinates);
  }
}

void show_seed_per_thread(Lesson& lesson) {
  lesson.section("The trap: a thread's number as its seed");
  lesson.explain("Thread t gets the seed t. Each thread's first number then rolls a die.");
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

void run_copy(Lesson& lesson, const std::string& name, HostMemory memory,
              const std::vector<float>& expected) {
  lesson.section("Step 4: the copy to the GPU, from " + name + " memory");
  lesson.explain(memory == HostMemory::pageable
                     ? "Every byte must cross the bus, the link between the CPU and a card. From "
                       "pageable memory, a card's driver first copies the bytes to a safe place."
                     : "The same bytes cross the bus, but a card reads pinned memory directly.");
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

void find_break_even(Lesson& lesson) {
  lesson.section("When the CPU wins");
  lesson.explain(
      "One CPU core makes n numbers, and races a kernel that only stores n constants. The CPU's "
      "time grows with n. A card needs some microseconds for any launch, however few threads it "
      "has, so the CPU wins while n is small.");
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

void run_lesson(Lesson& lesson) {
  // At the peak the host holds the reference, a staging or guarded buffer, and a result.
  lesson.begin(3 * sizeof(float), sizeof(float));
  const std::uint64_t seed = lesson.seed();

  lesson.section("Step 1: rand()");
  lesson.explain(
      "The reference is the same generator, written out from its definition. M/s and G/s are "
      "millions and billions of values a second.");
  run_cpu_step(lesson, CRand(seed), reference_rand(seed, lesson.n()));

  const std::vector<float> expected = reference_engine(seed, lesson.n());
  lesson.section("Step 2: an engine and a distribution");
  run_cpu_step(lesson, EngineAndDistribution(seed), expected);

  const OpenMpDiscard parallel(seed);
  lesson.section("Step 3: every core, the same numbers");
  lesson.note("threads", std::to_string(parallel.threads()));
  run_cpu_step(lesson, parallel, expected);
  lesson.check(
      "7 threads give the same numbers",
      equal_values(next_values(Memory::cpu, OpenMpDiscard(seed, 7), lesson.n()), expected));

  run_copy(lesson, "pageable", HostMemory::pageable, expected);
  run_copy(lesson, "pinned", HostMemory::pinned, expected);
  find_break_even(lesson);
  judge_generators(lesson);
  show_seed_per_thread(lesson);
}

}  // namespace

int main(int argc, char** argv) {
  return Lesson("01_host_thrust", "random numbers on the CPU", 10'000'000, 1'000'000)
      .run(argc, argv, run_lesson);
}
