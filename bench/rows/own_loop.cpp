// Normal doubles, drawn one at a time in a program's own loop on the CPU. Like most programs, this
// file is built with neither -mfma nor OpenMP.
#include <random>

#include "array.hpp"
#include "checks/statistics.hpp"
#include "gpurand/engine.hpp"
#include "row.hpp"

namespace bench {
namespace {

// A copy of `next` lives in registers during the loop, as a program's own engine would.
template <class Next>
void add_loop(const char* method, Next next) {
  const auto prepare = [next](std::size_t n) {
    const Array<double> out(Memory::cpu, n);
    Trial trial;
    trial.call = [out, kept = next]() mutable {
      Next local = kept;
      std::generate_n(out.data(), out.size(), [&local] { return local(); });
      kept = local;
    };
    trial.call();
    require("written and in range", written_in_range(out, {-10, 10}));
    require("normal", course::looks_normal(out.head()));
    return trial;
  };
  add_row({"own_loop", method, small, Clock::cpu, prepare});
}

template <class Engine>
struct FromLibrary {
  Engine engine{seed, 0, 0u};
  double operator()() { return engine.draw(gpurand::normal<double>()); }
};

struct FromStandard {
  std::mt19937_64 engine{seed};
  std::normal_distribution<double> normal;
  double operator()() { return normal(engine); }
};

void add_rows() {
  add_loop("cpu_philox", FromLibrary<gpurand::engine>());
  add_loop("cpu_quick_engine", FromLibrary<gpurand::quick_engine>());
  add_loop("cpu_std_random", FromStandard());
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
