// Prints how many fused multiply-adds went to the C library, and a digest of values that need them.
// The linker's --wrap sends those calls here. test_fma.py builds this in several ways.
#include <cstdio>
#include <cstring>
#include <gpurand/engine.hpp>

#include "digest.hpp"

namespace {

volatile int library_calls = 0;  // since a compiler knows that fma changes nothing

template <class T>
void add_values(Digest& digest) {
  gpurand::quick_engine random(1, 2, 3);
  for (int i = 0; i < 1000; ++i) {
    digest.add(random.draw(gpurand::log_normal<T>(1, 2)));
    // Any three bit patterns, so that huge and subnormal numbers and NaN all take part.
    T operands[3];
    for (T& x : operands) {
      const auto word = random.draw(gpurand::bits64());
      std::memcpy(&x, &word, sizeof x);
    }
    digest.add(gpurand::math::fma(operands[0], operands[1], operands[2]));
  }
}

unsigned long long digest_of_values() noexcept {
  Digest digest;
  add_values<float>(digest);
  add_values<double>(digest);
  return digest.hash;
}

// Runs before every constructor, and so before the compiler's runtime has asked the CPU.
unsigned long long earliest = 0;
void draw_earliest() {
  earliest = digest_of_values();
  library_calls = 0;
}
[[gnu::used, gnu::section(".preinit_array")]] void (*preinit)() = draw_earliest;

const unsigned long long before_main = digest_of_values();

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
extern "C" {
float __real_fmaf(float, float, float);
double __real_fma(double, double, double);
float __wrap_fmaf(float a, float b, float c) { return ++library_calls, __real_fmaf(a, b, c); }
double __wrap_fma(double a, double b, double c) { return ++library_calls, __real_fma(a, b, c); }
}
// NOLINTEND(bugprone-reserved-identifier)

int main() {
  const unsigned long long in_main = digest_of_values();
  std::printf("%d %llx %llx %llx\n", library_calls, earliest, before_main, in_main);
}
