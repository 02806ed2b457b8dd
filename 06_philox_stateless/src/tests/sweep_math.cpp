// Puts all 2^32 floats through each function of math.hpp, on the CPU and on a GPU.
#include <cstdio>

#include "checks/format.hpp"
#include "gpurand/vectorised.hpp"
#include "sweep_loop.hpp"

namespace {

using gpurand::detail::bit_cast, gpurand::detail::bits_of;

struct Findings {
  double error[math_function_count] = {};
  std::uint64_t unlike_cpu[math_function_count] = {};

  void add(const Findings& other) {
    for (int f = 0; f < math_function_count; ++f) {
      error[f] = std::max(error[f], other.error[f]);
      unlike_cpu[f] += other.unlike_cpu[f];
    }
  }
};

Findings examine(std::uint32_t first, const MathValues<float>* from_gpu) {
  float from_cpu[math_function_count][batch];
  gpurand::run_vectorised([&from_cpu, first] {
    for (std::uint32_t i = 0; i < batch; ++i) {
      const MathValues<float> values = math_values(bit_cast<float>(first + i));
      for (int f = 0; f < math_function_count; ++f) from_cpu[f][i] = values.of[f];
    }
  });
  Findings found;
  for (std::uint32_t i = 0; i < batch; ++i) {
    const auto exact = exact_math_values(bit_cast<float>(first + i));
    for (int f = 0; f < math_function_count; ++f) {
      const float seen = from_cpu[f][i];
      const bool nearest = seen != 0 && seen == static_cast<float>(exact.of[f]);  // the usual case
      found.error[f] = std::max(found.error[f], nearest ? 0.5 : error_in_ulp(seen, exact.of[f]));
      found.unlike_cpu[f] += from_gpu != nullptr && bits_of(from_gpu[i].of[f]) != bits_of(seen);
    }
  }
  return found;
}

}  // namespace

bool sweep_math(bool on_gpu) {
  const Findings found = sweep<Findings, MathValues<float>>(on_gpu, math_on_gpu, examine);
  bool sound = true;
  for (int f = 0; f < math_function_count; ++f) {
    const auto [name, stated_error] = math_functions[f];
    std::printf("%s: error at most %.3f ulp, stated %g", name, found.error[f], stated_error);
    if (on_gpu) {
      std::printf("; GPU and CPU differ for %s floats",
                  course::format_count(found.unlike_cpu[f]).c_str());
    }
    std::puts("");
    sound = sound && found.error[f] <= stated_error && found.unlike_cpu[f] == 0;
  }
  return sound;
}
