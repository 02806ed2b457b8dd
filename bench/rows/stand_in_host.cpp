// Lesson 03's kept generator, as in curand_host.cpp, but built against the library's stand-in for
// cuRAND. It asks for XORWOW, as a program does that takes cuRAND's default.
#include "curand_host.hpp"
#include "fill.hpp"
#include "parameters.hpp"

#ifndef GPURAND_CURAND
#error "These rows must be built against the stand-in's curand.h."
#endif

namespace bench {
namespace {

using namespace curand_host;

template <class T, class Generate>
Fill<T> kept_generator(Generate generate) {
  const auto filler_on = [generate](Place place) {
    const auto generator = std::make_shared<Generator>(kind_named("xorwow"), seed, place);
    generator->accept_wild_counts();  // as the rival does; the stand-in has none
    return Filler<T>{[=](T* out, std::size_t n) { generate(*generator, out, n); }};
  };
  Fill<T> fill{"stand_in", [=](std::size_t) { return filler_on(Place::gpu); },
               [=](std::size_t n) { return course::cpu_output<T>(n, filler_on(Place::cpu).fill); },
               course::above_zero_to_one};
  fill.sizes = {large};
  return fill;
}

void add_rows() {
  add_uniform(kept_generator<float>(
      [](Generator& generator, float* out, std::size_t n) { generator.fill(out, n); }));
  add_normal(kept_generator<float>(
      [](Generator& generator, float* out, std::size_t n) { generator.normal(0.f, 1.f, out, n); }));
  add_poisson(
      kept_generator<std::uint32_t>([](Generator& generator, std::uint32_t* out, std::size_t n) {
        generator.poisson(poisson_mean, out, n);
      }));
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
