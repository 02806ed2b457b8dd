#include "fill.hpp"

#include <cmath>

#include "checks/statistics.hpp"
#include "cuda_check.hpp"
#include "parameters.hpp"

namespace bench {
namespace {

using Statistics = course::Verdict (*)(const course::Sample&);

// Box-Muller reaches 9.5 deviations from a 64-bit word, and less from a shorter one.
constexpr course::Interval normal_range{-10, 10};

template <class T>
Memory memory_of(const Fill<T>& fill) {
  return fill.clock == Clock::cpu ? Memory::cpu : Memory::gpu;
}

// Some references take a second, so all the sizes of a method share one.
template <class T>
void share_reference(Fill<T>& fill) {
  if (!fill.reference) return;
  fill.reference = [compute = fill.reference,
                    values = std::make_shared<std::vector<T>>()](std::size_t count) {
    if (values->empty()) *values = compute(sample_size);
    return std::vector<T>(values->begin(), values->begin() + std::min(count, values->size()));
  };
}

template <class T>
Trial checked_trial(const Fill<T>& fill, Statistics statistics, const Array<T>& out) {
  Trial trial;
  const auto generator = set_up(trial, [&] { return fill.make(out.size()); }, fill.clock);
  trial.call = [generator, out] { generator->fill(out.data(), out.size()); };
  trial.state_bytes = generator->state_bytes();
  trial.array_bytes = out.bytes();

  trial.call();
  require("written and in range", written_in_range(out, fill.range, fill.strays));
  const std::vector<T> head = out.head();
  if (fill.reference) {
    require("equal to the CPU reference", course::equal_values(head, fill.reference(head.size())));
  }
  if (fill.statistically_sound) {
    require("statistics of the first values", statistics(head));
    if (out.size() > head.size()) require("statistics of the last values", statistics(out.tail()));
  }
  trial.call();
  require("fresh at each call",
          course::verdict(out.head() != head, "the first call's numbers again", "others"));
  return trial;
}

template <class T>
void add_sizes(const std::string& workload, Fill<T> fill, Statistics statistics) {
  share_reference(fill);
  for (const std::size_t size : fill.sizes) {
    Row row{workload, fill.method, size, fill.clock, [fill, statistics](std::size_t n) {
              return checked_trial(fill, statistics, Array<T>(memory_of(fill), n));
            }};
    row.full_run_only = size > medium && !fill.large_in_quick_run;
    if (fill.also_sustained && size == large && std::is_same_v<T, float>) add_sustained(row);
    add_row(std::move(row));
  }
}

Trial first_call(const Fill<float>& fill, std::size_t n) {
  const Memory memory = memory_of(fill);
  Trial trial = checked_trial(fill, course::looks_uniform, Array<float>(memory, n));
  trial.setup_seconds = 0;  // it is part of the call

  struct Made {
    std::shared_ptr<void> out;
    Filler<float> generator;
  };
  const auto made = std::make_shared<Made>();
  trial.call = [made, make = fill.make, memory, n] {
    *made = {course::allocate(memory, n * sizeof(float)), make(n)};
    made->generator.fill(static_cast<float*>(made->out.get()), n);
  };
  trial.undo = [made] { *made = {}; };
  return trial;
}

Trial to_host(const Fill<float>& fill, std::size_t n) {
  const Array<float> out(Memory::gpu, n);
  Trial trial = checked_trial(fill, course::looks_uniform, out);
  trial.call = [generate = trial.call, out, host = allocate_pinned(out.bytes())] {
    generate();
    CUDA_CHECK(cudaMemcpyAsync(host.get(), out.data(), out.bytes(), cudaMemcpyDeviceToHost));
  };
  return trial;
}

}  // namespace

template <class T>
void add_uniform(Fill<T> fill) {
  add_sizes(sizeof(T) == 4 ? "uniform_f32" : "uniform_f64", std::move(fill), course::looks_uniform);
}

template <class T>
void add_normal(Fill<T> fill) {
  fill.range = normal_range;
  add_sizes(sizeof(T) == 4 ? "normal_f32" : "normal_f64", std::move(fill),
            [](const course::Sample& values) { return course::looks_normal(values); });
}

template void add_uniform(Fill<float>);
template void add_uniform(Fill<double>);
template void add_normal(Fill<float>);
template void add_normal(Fill<double>);

void add_log_normal(Fill<float> fill) {
  fill.range = {std::exp(normal_range.low), std::exp(normal_range.high)};
  add_sizes("log_normal_f32", std::move(fill), [](const course::Sample& values) {
    course::Sample logarithms = values;
    for (double& x : logarithms) x = std::log(x);
    return course::looks_normal(logarithms);
  });
}

void add_poisson(Fill<std::uint32_t> fill) {
  fill.range = {0, 10 * poisson_mean};
  add_sizes("poisson_u32", std::move(fill), [](const course::Sample& counts) {
    return has_poisson_moments(counts, std::vector<double>(counts.size(), poisson_mean));
  });
}

// For one word in 2^32 cuRAND reads past its table, and returns what it finds there. That happens
// more than three times in under one of a million fills.
void add_curand_poisson(Fill<std::uint32_t> fill) {
  fill.strays = 3;
  add_poisson(std::move(fill));
}

void add_call_costs(const Fill<float>& fill) {
  const bool on_cpu = fill.clock == Clock::cpu;
  for (const std::size_t size : {small, medium}) {
    add_row({"first_call", fill.method, size, on_cpu ? Clock::cpu : Clock::gpu_and_host,
             [fill](std::size_t n) { return first_call(fill, n); }});
    if (on_cpu) continue;
    add_row({"to_host", fill.method, size, Clock::gpu_and_host,
             [fill](std::size_t n) { return to_host(fill, n); }});
  }
}

}  // namespace bench
