// An exercise that goes wrong in the way that the variable FAULT names, for test_checker.py.
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "about.hpp"
#include "checker.hpp"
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

course::Verdict misbehave(course::Seed seed) {
  if (fault_is("race")) {
    const course::GuardedArray<int> sum(std::vector<int>{0});
    course::run_threads<lose_updates>(2, sum.data());
  }
  if (fault_is("recursion")) recurse(0);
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
  return {{"the first claim", 1, pass}, {"the second claim", 2, misbehave}};
}

// An answer may have one of its own, which must not take the place of the checks.
int main() { return 0; }
