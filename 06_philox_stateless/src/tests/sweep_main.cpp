#include <cstdio>

#include "gpu/device.hpp"
#include "program/options.hpp"
#include "sweep.hpp"

int main(int argc, char** argv) {
  course::Options options("gpurand_sweep",
                          "Checks the float normal for every word, and math.hpp for every float");
  bool cpu_only = false;
  options.add_flag("--cpu", cpu_only, "Leave the GPU out, even if there is one");
  return options.run(argc, argv, [&] {
    const bool on_gpu = !cpu_only && course::gpu().usable();
    if (on_gpu) {
      std::printf("The GPU is %s.\n", course::gpu().name().c_str());
    } else {
      std::puts("The comparison with a GPU, and fast_normal, are skipped.");
    }
    const bool math_sound = sweep_math(on_gpu), sound = sweep_normal(on_gpu) && math_sound;
    std::puts(sound ? "passed" : "FAILED");
    return sound ? course::success : course::failed_check;
  });
}
