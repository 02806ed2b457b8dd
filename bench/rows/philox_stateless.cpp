// Lesson 06: the steps, and the library's fills.
#include "philox_stateless.hpp"

#include "fill.hpp"
#include "gpurand/rows.hpp"
#include "parameters.hpp"

namespace bench {
namespace {

using namespace philox_stateless;

enum class Where { gpu, one_cpu_thread, all_cpu_threads };

struct Method {
  std::string name;
  Where where;
  std::uint64_t index = 0;  // a shard starts within its stream,
  std::size_t offset = 0;   // or this many elements past an aligned pointer

  bool on_gpu() const { return where == Where::gpu; }
  Clock clock() const { return on_gpu() ? Clock::gpu : Clock::cpu; }
};

std::vector<Method> gpu_and_cpu() {
  return {{"philox", Where::gpu},
          {"cpu_philox", Where::one_cpu_thread},
          {"cpu_philox_openmp", Where::all_cpu_threads}};
}

template <class Distribution, class T = typename Distribution::value_type>
Filler<T> library_filler(const Distribution& distribution, const Method& method) {
  const gpurand::target on = method.on_gpu() ? gpurand::gpu() : gpurand::cpu();
  const auto threads = method.where == Where::one_cpu_thread ? one_cpu_thread() : nullptr;
  return {[distribution, on, threads, index = method.index, generator = gpurand::generator{seed}](
              T* out, std::size_t n) mutable {
    gpurand::fill({seed, generator.next().stream, index}, distribution, out, n, on);
  }};
}

template <class Distribution, class T = typename Distribution::value_type>
std::vector<T> first_call_from(std::uint64_t index, const Distribution& distribution,
                               std::size_t count) {
  std::vector<T> values(count);
  for (T& value : values) value = gpurand::value_at({seed, 0, index++}, distribution);
  return values;
}

// A row for any distribution. The start, the middle and the end must be the CPU's values.
template <class Distribution, class T = typename Distribution::value_type>
void add_plain_row(const char* workload, const Distribution& distribution, const Method& method,
                   std::size_t size) {
  const auto prepare = [distribution, method](std::size_t n) {
    const Array<T> out(method.on_gpu() ? Memory::gpu : Memory::cpu, n, method.offset);
    Trial trial;
    trial.call = [out, filler = library_filler(distribution, method)] {
      filler.fill(out.data(), out.size());
    };
    trial.array_bytes = out.bytes();
    trial.call();
    require("within its array", out.guards_intact());
    const std::size_t count = std::min(n, sample_size);
    for (const std::size_t first : {std::size_t{0}, (n - count) / 2, n - count}) {
      const auto expected = first_call_from(method.index + first, distribution, count);
      if constexpr (std::is_same_v<Distribution, gpurand::fast_normal>) {
        require("close to the CPU reference",
                course::close_values(out.slice(first, count), expected, 2e-3));
      } else {
        require("equal to the CPU reference",
                course::equal_values(out.slice(first, count), expected));
      }
    }
    return trial;
  };
  add_row({workload, method.name, size, method.clock(), prepare});
}

template <class Distribution>
void add_shards(const char* workload, const Distribution& distribution, const std::string& name) {
  add_plain_row(workload, distribution, {name + "_index_1", Where::gpu, 1, 0}, large);
  add_plain_row(workload, distribution, {name + "_pointer_1", Where::gpu, 0, 1}, large);
}

template <class Distribution>
void add_library(const char* workload, const Distribution& distribution) {
  add_plain_row(workload, distribution, {"philox", Where::gpu}, large);
  add_plain_row(workload, distribution, {"cpu_philox", Where::one_cpu_thread}, cached);
  // Elements below a word's size take another way through a shard than uniforms and normals do.
  if (sizeof(typename Distribution::value_type) < 4) add_shards(workload, distribution, "philox");
}

// A shard along the last axis: the left half of an array whose rows have 128 elements.
template <class Distribution, class T = typename Distribution::value_type>
void add_fill_of_rows(const char* workload, const Distribution& distribution) {
  const auto prepare = [distribution](std::size_t n) {
    constexpr std::size_t length = 64;
    const std::size_t count = n / length;
    const auto starts = gpurand::rows_of_shard({count, 2 * length}, {0, 0}, {count, length}).starts;
    const course::GuardedBuffer on_card(Memory::gpu, starts);
    const Array<T> out(Memory::gpu, n);
    Trial trial;
    trial.call = [distribution, on_card, out, generator = gpurand::generator{seed}]() mutable {
      gpurand::fill_rows(generator.next(), distribution, out.data(),
                         {on_card.data(), on_card.size(), length}, gpurand::gpu());
    };
    trial.array_bytes = on_card.bytes() + out.bytes();
    trial.call();
    require("within its array", out.guards_intact());
    for (const std::size_t row : {std::size_t{0}, count / 2, count - 1}) {
      require("equal to the CPU reference",
              course::equal_values(out.slice(row * length, length),
                                   first_call_from(starts[row], distribution, length)));
    }
    return trial;
  };
  add_row({workload, "philox_rows", large, Clock::gpu, prepare});
}

// Poisson counts, each with a mean of its own.
void add_mixed_poisson(const Method& method, std::size_t size) {
  using Poisson = gpurand::poisson<std::uint32_t>;
  const auto prepare = [method](std::size_t n) {
    const Memory memory = method.on_gpu() ? Memory::gpu : Memory::cpu;
    const Array<double> means = mixed_means(memory, n);
    const Array<std::uint32_t> out(memory, n);
    const gpurand::per_element<Poisson> counts(means.data());
    Trial trial;
    trial.call = [means, out, filler = library_filler(counts, method)] {
      filler.fill(out.data(), out.size());
    };
    trial.array_bytes = means.bytes() + out.bytes();
    trial.call();
    require("written and in range", written_in_range(out, {0, 2 * greatest_mixed_mean}));
    std::vector<std::uint32_t> expected;
    for (const double mean : means.head()) {
      expected.push_back(gpurand::value_at({seed, 0, expected.size()}, Poisson(mean)));
    }
    require("equal to the CPU reference", course::equal_values(out.head(), expected));
    return trial;
  };
  add_row({"poisson_mixed", method.name, size, method.clock(), prepare});
}

// Uniforms and normals of 32 and 64 bits have rivals in every lesson, and meet them at every size.
template <class Distribution, class T = typename Distribution::value_type>
Fill<T> rival_fill(const Distribution& distribution, const Method& method) {
  Fill<T> fill{method.name, [=](std::size_t) { return library_filler(distribution, method); },
               [=](std::size_t count) { return first_call_from(0, distribution, count); }};
  fill.clock = method.clock();
  fill.also_sustained = method.on_gpu();
  return fill;
}

template <class T, class = gpurand::detail::real<T>>
void add_library(const char* workload, const gpurand::uniform<T>& uniform) {
  for (const Method& method : gpu_and_cpu()) {
    add_uniform(rival_fill(uniform, method));
    if constexpr (std::is_same_v<T, float>) {
      if (method.where != Where::all_cpu_threads) add_call_costs(rival_fill(uniform, method));
    }
  }
  add_shards(workload, uniform, "philox");
}

template <class T, class = gpurand::detail::real<T>>
void add_library(const char* workload, const gpurand::normal<T>& normal) {
  for (const Method& method : gpu_and_cpu()) add_normal(rival_fill(normal, method));
  add_shards(workload, normal, "philox");
}

void add_library(const char* /*name*/, const gpurand::fast_normal& normal) {
  Fill<float> fast = rival_fill(normal, {"philox_fast", Where::gpu});
  fast.reference = nullptr;  // its last digits depend on the card
  add_normal(fast);
  add_shards("normal_f32", normal, fast.method);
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

struct FourAtOnce {
  gpurand::generator generator{seed};
  void fill(float* out, std::size_t n) { four_at_once_fill(seed, generator.next().stream, out, n); }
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
#define ADD_LIBRARY(D, name, parameters) add_library(#name, D parameters);
  GPURAND_FOR_EACH_DISTRIBUTION(ADD_LIBRARY)
  add_fill_of_rows("uniform_f32", gpurand::uniform<float>());
  add_fill_of_rows("normal_f32", gpurand::normal<float>());
  add_mixed_poisson({"philox", Where::gpu}, large);
  add_mixed_poisson({"cpu_philox", Where::one_cpu_thread}, cached);

  add_uniform<float>({"philox_per_element", [](std::size_t) { return filler(PerElement()); },
                      [](std::size_t count) { return counter_fill_reference({seed}, count); }});
  add_uniform<float>({"philox_four_at_once", [](std::size_t) { return filler(FourAtOnce()); },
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
