#include <gpurand/distributions.hpp>
#include <numeric>

#include "checker.hpp"

void launch_forward(gpurand::position at, float p, const float* x, float* y, unsigned n);
void launch_backward(gpurand::position at, float p, float* slope, unsigned n);

namespace course {
namespace {

constexpr unsigned n = 1000;

// No two inputs are equal, and neither is one of them another's double.
std::vector<float> inputs() {
  std::vector<float> values(n);
  std::iota(values.begin(), values.end(), 2 * float{n});
  return values;
}

// Every p of these checks gives an exact scale, so any order of the arithmetic has the same bits.
Map expected(const char* output, const char* input, gpurand::position at, float p) {
  Map map(output);
  unsigned i = 0;
  for (const float value : inputs()) {
    const float u = value_at({at.seed, at.stream, at.index + i}, gpurand::uniform<float>());
    const std::string name = format("%s[%u]", input, i++);
    map.name(value, "unscaled " + name);
    if (p < 1) map.name(value / (1 - p), format("%g * ", 1 / (1 - p)) + name);
    if (u < p) {
      map.expect(0, "dropped");
    } else {
      map.expect(value / (1 - p), format("%g * ", 1 / (1 - p)) + name);
    }
  }
  return map;
}

Verdict forward_is_right(gpurand::position at, float p) {
  const GuardedArray<float> x(inputs());
  x.call_it("x");
  Map map = expected("y", "x", at, p);
  map.record_output<float>([&](float* y) { launch_forward(at, p, x.data(), y, n); });
  return with(format("p = %g and at.index = ", p) + format_count(at.index), map.right_values());
}

Verdict backward_is_right(gpurand::position at, float p) {
  const GuardedArray<float> slope(inputs());
  Map map = expected("slope", "slope", at, p);
  map.record(slope, [&] { launch_backward(at, p, slope.data(), n); });
  return with(format("p = %g and at.index = ", p) + format_count(at.index), map.right_values());
}

Verdict forward_pass(Seed seed) {
  for (const float p : {0.5F, 0.75F}) {
    if (Verdict pass = forward_is_right({seed, 3, 0}, p); !pass.passed()) return pass;
  }
  return forward_is_right({seed, 4, 5000000001}, 0.5);
}

// Two layers go forward, and come back in the opposite order.
Verdict backward_pass(Seed seed) {
  const gpurand::position first{seed, 0, 0}, second{seed, 1, 5000000001};
  Verdict result = all_of({forward_is_right(first, 0.75), forward_is_right(second, 0.5)}, "");
  if (result.passed()) result = backward_is_right(second, 0.5);
  return result.passed() ? backward_is_right(first, 0.75) : result;
}

// A position whose first uniform number is exactly 0, as one in 17 million is.
gpurand::position first_zero(Seed seed) {
  for (std::uint64_t number = 0;; ++number) {
    const gpurand::block words = gpurand::block_at(seed, 0, number);
    for (unsigned slot = 0; slot < 4; ++slot) {
      if (gpurand::uniform<float>()(words, slot) == 0) return {seed, 0, 4 * number + slot};
    }
  }
}

Verdict nothing_and_everything(Seed seed) {
  const gpurand::position at = first_zero(seed);
  for (const float p : {0.0F, 1.0F}) {
    for (const auto is_right : {forward_is_right, backward_is_right}) {
      if (Verdict pass = is_right(at, p); !pass.passed()) return pass;
    }
  }
  return verdict(true, "", "");
}

}  // namespace

std::vector<Check> checks() {
  return {{"the forward pass drops the right elements, and scales the rest", 1, forward_pass},
          {"each backward pass has the mask and the scale of its forward pass", 2, backward_pass},
          {"p = 0 drops nothing, and p = 1 drops everything", 3, nothing_and_everything}};
}

}  // namespace course
