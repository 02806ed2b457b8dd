// An exercise that goes wrong in the way that the variable FAULT names, for test_checker.py.
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "about.hpp"
#include "checker.hpp"
#include "not_written.hpp"
#include "threads.cuh"

namespace {

bool fault_is(const char* name) noexcept {
  const char* fault = std::getenv("FAULT");
  return fault != nullptr && std::string(fault) == name;
}

int recurse(int depth) {
  volatile int frame[256] = {depth};  // volatile, so that the calls don't become a loop
  return frame[0] < 0 ? 0 : recurse(depth + 1) + frame[1];
}

__device__ void lose_updates(std::size_t /*thread*/, int* sum) { *sum += 1; }

__device__ void race_and_crash(std::size_t thread, int* sum) {
  *sum += 1;
  if (thread == 1) __builtin_trap();
}

__host__ __device__ void unwritten(std::size_t thread, int* sum) {
  course::not_written("unwritten", thread, sum);
}

template <auto body>
void run_on_sum() {
  const course::GuardedArray<int> sum(std::vector<int>{0});
  course::run_threads<body>(2, sum.data());
}

course::Verdict misbehave(course::Seed seed) {
  if (fault_is("race") || fault_is("race_and_value")) run_on_sum<lose_updates>();
  if (fault_is("race_and_value")) return course::verdict(false, "this", "that");
  if (fault_is("race_and_crash")) run_on_sum<race_and_crash>();
  if (fault_is("not_written")) run_on_sum<unwritten>();
  if (fault_is("crash")) std::raise(SIGSEGV);
  if (fault_is("recursion")) recurse(0);
  if (fault_is("abort")) std::abort();
  if (fault_is("exit")) std::exit(0);
  if (fault_is("exception")) throw std::runtime_error("out of luck");
  if (fault_is("too_few")) return course::looks_uniform(std::vector<double>{0.5});
  if (fault_is("overrun")) {
    course::cpu_output<float>(3, [](float* out, std::size_t n) { out[n] = 0; });
  }
  while (fault_is("loop")) pause();
  return course::verdict(!fault_is("one_seed_only") || seed == 1234, "this", "that");
}

}  // namespace

const course::About course::about{"toy", "toy/README.md"};

std::vector<course::Check> course::checks() {
  const auto pass = [](Seed) { return verdict(true, "", ""); };
  return {{"the first claim", 1, pass},
          {"the second claim", 2, misbehave},
          {"the third claim", 3, pass}};
}
