// The library obeys OpenMP's settings, but runs nothing on its threads. Those don't survive fork,
// and gcc's runtime ends the process when it can't start one.
#include "cpu/thread_settings.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

// Weak, so that they are null in a program that has no OpenMP of its own.
extern "C" {
[[gnu::weak]] int omp_get_max_threads();
[[gnu::weak]] int omp_in_parallel();
[[gnu::weak]] int omp_get_num_places();
[[gnu::weak]] int omp_get_place_num_procs(int place);
[[gnu::weak]] void omp_get_place_proc_ids(int place, int* cores);
}

namespace gpurand::detail {
namespace {

std::size_t allowed_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(std::thread::hardware_concurrency(), 1u);  // too many for a cpu_set_t
}

// A list, such as "4,2", starts with the outermost level.
std::size_t threads_by_environment() {
  const char* setting = std::getenv("OMP_NUM_THREADS");
  const long threads = setting == nullptr ? 0 : std::strtol(setting, nullptr, 10);
  return threads > 0 ? threads : allowed_cores();
}

}  // namespace

std::size_t wanted_threads() {
  if (omp_get_max_threads != nullptr && omp_in_parallel != nullptr) {
    return omp_in_parallel() ? 1 : omp_get_max_threads();
  }
  static const std::size_t threads = threads_by_environment();
  return threads;
}

// Under OMP_PROC_BIND, the program's first thread is bound to one of OpenMP's places.
void use_all_allowed_cores() {
  if (omp_get_num_places == nullptr) return;
  cpu_set_t cores{};
  for (int place = 0; place < omp_get_num_places(); ++place) {
    const int count = omp_get_place_num_procs(place);
    if (count > CPU_SETSIZE) return;
    int numbers[CPU_SETSIZE];
    omp_get_place_proc_ids(place, numbers);
    for (int i = 0; i < count; ++i) CPU_SET(numbers[i], &cores);
  }
  if (CPU_COUNT(&cores) > 0) sched_setaffinity(0, sizeof cores, &cores);
}

}  // namespace gpurand::detail
