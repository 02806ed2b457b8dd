// Lesson 06: the steps, and the library's fills.
#include "philox_stateless.hpp"

#include "fill.hpp"

namespace bench {
namespace {

using namespace philox_stateless;

enum class Where { gpu, one_cpu_thread, all_cpu_threads };

template <class Distribution, class T = typename Distribution::value_type>
Fill<T> library_fill(const char* method, Where where) {
  const gpurand::target on = where == Where::gpu ? gpurand::gpu() : gpurand::cpu();
  const auto make = [on, where](std::size_t) {
    const auto threads = where == Where::one_cpu_thread ? one_cpu_thread() : nullptr;
    return Filler<T>{
        [on, threads, generator = gpurand::generator{seed}](T* out, std::size_t n) mutable {
          gpurand::fill(generator.next(), Distribution(), out, n, on);
        }};
  };
  const auto reference = [](std::size_t count) {
    std::vector<T> values(count);
    for (std::size_t i = 0; i < count; ++i) {
      values[i] = gpurand::value_at({seed, 0, i}, Distribution());
    }
    return values;
  };
  Fill<T> fill{method, make, reference};
  fill.clock = where == Where::gpu ? Clock::gpu : Clock::cpu;
  return fill;
}

void add_library(const char* method, Where where) {
  const auto uniform = library_fill<gpurand::uniform<float>>(method, where);
  add_uniform(uniform);
  add_uniform(library_fill<gpurand::uniform<double>>(method, where));
  add_normal(library_fill<gpurand::normal<float>>(method, where));
  add_normal(library_fill<gpurand::normal<double>>(method, where));
  if (where != Where::all_cpu_threads) add_call_costs(uniform);
}

// A thread for each element, up to a grid that fills any card several times over.
LaunchShape shape_for(std::size_t n) {
  constexpr unsigned threads = 256, max_blocks = 8192;
  return {static_cast<unsigned>(std::min<std::size_t>((n - 1) / threads + 1, max_blocks)), threads};
}

struct PerElement {
  gpurand::generator generator{seed};
  void fill(float* out, std::size_t n) { counter_fill(generator.next(), out, n, shape_for(n)); }
};

struct WarpCounter {
  gpurand::generator generator{seed};
  void fill(float* out, std::size_t n) {
    warp_counter_fill(seed, generator.next().stream, out, n, shape_for(n), false);
  }
};

Trial open_draws(std::size_t n) {
  const Array<std::uint32_t> out(Memory::gpu, n);
  Trial trial;
  trial.call = [step = DrawsToReachOne(seed), out]() mutable { step.fill(out.data(), out.size()); };
  trial.array_bytes = out.bytes();
  trial.call();
  require("written and in range", written_in_range(out, {2, 30}));
  const std::vector<std::uint32_t> head = out.head();
  require("equal to the CPU reference",
          course::equal_values(head, draws_to_reach_one_reference({seed}, head.size())));
  return trial;
}

Trial host_threads(std::size_t n) {
  constexpr std::size_t owners = 4;
  const std::size_t share = n / owners;
  const Array<float> out(Memory::gpu, n);
  Trial trial;
  trial.call = [out, share] {
    std::vector<float*> arrays(owners);
    for (std::size_t owner = 0; owner < owners; ++owner) arrays[owner] = out.data() + owner * share;
    fill_from_threads(seed, arrays, share, true);
  };
  trial.array_bytes = out.bytes();
  trial.call();
  require("written and in range", written_in_range(out, course::zero_to_below_one));
  for (std::size_t owner = 0; owner < owners; ++owner) {
    const gpurand::position at = gpurand::generator::for_owner(seed, owner).next();
    require("equal to the CPU reference",
            course::equal_values(out.slice(owner * share, sample_size),
                                 counter_fill_reference(at, sample_size)));
  }
  return trial;
}

void add_rows() {
  add_library("philox", Where::gpu);
  add_library("cpu_philox", Where::one_cpu_thread);
  add_library("cpu_philox_openmp", Where::all_cpu_threads);
  Fill<float> fast = library_fill<gpurand::fast_normal>("philox_fast", Where::gpu);
  fast.reference = nullptr;  // its last digits depend on the card
  add_normal(fast);

  add_uniform<float>({"philox_per_element", [](std::size_t) { return filler(PerElement()); },
                      [](std::size_t count) { return counter_fill_reference({seed}, count); }});
  add_uniform<float>({"philox_warp_counter", [](std::size_t) { return filler(WarpCounter()); },
                      [](std::size_t count) {
                        return warp_counter_reference(seed, 0, count, shape_for(count), false);
                      }});
  add_row({"open_draws", "philox", medium, Clock::gpu, open_draws});
  add_row({"host_threads", "philox", medium, Clock::gpu_and_host, host_threads});
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
