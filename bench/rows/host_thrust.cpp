// Lesson 01: numbers made on the CPU.
#include "host_thrust.hpp"

#include "fill.hpp"

namespace bench {
namespace {

using namespace host_thrust;

template <class Step, class... Arguments>
void add_step(const char* method, Clock clock, decltype(reference_engine)* reference,
              Arguments... arguments) {
  Fill<float> fill{method, [=](std::size_t) { return filler(Step(seed, arguments...)); },
                   [=](std::size_t count) { return reference(seed, count); }};
  fill.clock = clock;
  add_uniform(fill);
}

void add_rows() {
  add_step<CRand>("cpu_rand", Clock::cpu, reference_rand);
  add_step<EngineAndDistribution>("cpu_engine", Clock::cpu, reference_engine);
  add_step<OpenMpDiscard>("cpu_openmp", Clock::cpu, reference_engine);
  add_step<CopyToGpu>("cpu_copy_pageable", Clock::gpu_and_host, reference_engine,
                      HostMemory::pageable);
  add_step<CopyToGpu>("cpu_copy_pinned", Clock::gpu_and_host, reference_engine, HostMemory::pinned);
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
