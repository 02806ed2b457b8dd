// Lesson 03: cuRAND's host API. The baseline of a bulk fill is whichever generator and ordering is
// the fastest, so all of them run at the largest size.
#include "curand_host.hpp"

#include <cmath>
#include <map>

#include "checks/statistics.hpp"
#include "fill.hpp"
#include "parameters.hpp"

namespace bench {
namespace {

using namespace curand_host;

enum class Shape { uniform, normal, log_normal, poisson };

template <class T>
void generate(Generator& generator, Shape shape, T* out, std::size_t n) {
  if (shape == Shape::uniform) return generator.fill(out, n);
  if (shape == Shape::normal) return generator.normal(T{0}, T{1}, out, n);
  generator.log_normal(T{0}, T{1}, out, n);
}

void generate(Generator& generator, Shape, std::uint32_t* out, std::size_t n) {
  generator.poisson(poisson_mean, out, n);
}

// Measuring takes many set-ups, so once is enough.
std::size_t state_bytes_of(const Kind& kind) {
  static std::map<std::string, std::size_t> measured;
  if (measured.count(kind.name) == 0) measured[kind.name] = measure_state_bytes(kind);
  return measured[kind.name];
}

std::vector<float> host_values(const Kind& kind, std::size_t count) {
  return first_values(Generator(kind, seed, Place::cpu), count);
}

template <class T>
Fill<T> kept_generator(const Kind& kind, Shape shape, Place place) {
  const bool on_gpu = place == Place::gpu;
  const auto make = [=](std::size_t) {
    const auto generator = std::make_shared<Generator>(kind, seed, place);
    generator->accept_repeated_normals();  // a baseline is timed even where it is unsound
    generator->accept_wild_counts();
    Filler<T> made{[generator, shape, threads = on_gpu ? nullptr : one_cpu_thread()](
                       T* out, std::size_t n) { generate(*generator, shape, out, n); }};
    if (on_gpu) made.state_bytes = [kind] { return state_bytes_of(kind); };
    return made;
  };
  Fill<T> fill{std::string(on_gpu ? "curand_" : "cpu_curand_") + kind.name, make};
  fill.range = course::above_zero_to_one;
  fill.clock = on_gpu ? Clock::gpu : Clock::cpu;
  // cuRAND promises less for XORWOW's seeded ordering. In its dynamic one, half of 10^6 normals
  // repeat others, as lesson 03 shows. Both are baselines all the same.
  const bool from_normals = shape == Shape::normal || shape == Shape::log_normal;
  fill.statistically_sound =
      kind.ordering != CURAND_ORDERING_PSEUDO_SEEDED && !(kind.repeats_normals() && from_normals);
  return fill;
}

void add_kind(const Kind& kind, Place place) {
  const bool by_default = kind.ordering == CURAND_ORDERING_PSEUDO_DEFAULT;
  const bool usual = by_default || kind.ordering == CURAND_ORDERING_PSEUDO_DYNAMIC;
  const bool popular = usual && (kind.type == CURAND_RNG_PSEUDO_XORWOW ||
                                 kind.type == CURAND_RNG_PSEUDO_PHILOX4_32_10);
  const auto sized = [&](auto fill, bool every_size) {
    if (!every_size) fill.sizes = {large};
    fill.large_in_quick_run = usual;
    fill.also_sustained = popular && !by_default;
    return fill;
  };

  Fill<float> uniform = kept_generator<float>(kind, Shape::uniform, place);
  // MT19937's set-up takes a CPU over five seconds.
  if (place == Place::gpu && by_default && kind.type != CURAND_RNG_PSEUDO_MT19937) {
    uniform.reference = [kind](std::size_t count) { return host_values(kind, count); };
  }
  add_uniform(sized(uniform, usual));
  add_uniform(sized(kept_generator<double>(kind, Shape::uniform, place), popular));
  add_normal(sized(kept_generator<float>(kind, Shape::normal, place), popular));
  add_normal(sized(kept_generator<double>(kind, Shape::normal, place), popular));
  if (place == Place::cpu || !usual) return;

  if (popular) add_call_costs(uniform);
  const auto only_large = [&](auto fill) {
    fill.sizes = {large};
    if (kind.type == CURAND_RNG_PSEUDO_PHILOX4_32_10 && by_default) fill.sizes.push_back(medium);
    fill.large_in_quick_run = popular;
    return fill;
  };
  add_log_normal(only_large(kept_generator<float>(kind, Shape::log_normal, place)));
  add_curand_poisson(only_large(kept_generator<std::uint32_t>(kind, Shape::poisson, place)));
}

void add_per_call(const Kind& kind) {
  add_uniform<float>({std::string("per_call_") + kind.name,
                      [kind](std::size_t) { return filler(GeneratorPerCall(kind, seed)); },
                      [kind](std::size_t count) { return host_values(kind, count); },
                      course::above_zero_to_one, Clock::gpu_and_host});
}

// The first 2^15 points put equally many into each of 2^10 bins, whatever the scrambling. Rounding
// to a float may move one over each edge of a bin.
course::Verdict evenly_spread(const std::vector<float>& coordinates) {
  std::vector<int> bins(1024);
  for (const float x : coordinates) ++bins[std::min(static_cast<int>(x * 1024), 1023)];
  const auto share = static_cast<double>(coordinates.size()) / 1024;
  return course::in_range(bins, {share - 2, share + 2, true, true});
}

// A long run uses up the 2^32 points, and then starts again.
Generator& with_room(Generator& generator, std::size_t points) {
  if (generator.left() < points) {
    generator = Generator::sobol(generator.kind(), generator.dimensions());
  }
  return generator;
}

Trial scrambled_sobol(std::size_t n) {
  Trial trial;
  const Array<float> out(Memory::gpu, n);
  const auto generator = set_up(
      trial, [] { return Generator::sobol(kind_named("sobol32_scrambled"), sobol_dimensions); });
  trial.call = [generator, out] {
    with_room(*generator, out.size() / sobol_dimensions).fill(out.data(), out.size());
  };
  trial.array_bytes = out.bytes();
  trial.call();
  require("written and in range", written_in_range(out, course::above_zero_to_one));
  for (std::size_t first = 0; first < n; first += n / sobol_dimensions) {
    require("evenly spread", evenly_spread(out.slice(first, sample_size)));
  }
  return trial;
}

Trial integral(Trial trial, const std::shared_ptr<Generator>& generator, std::size_t n) {
  // The mean square of (pi / 2) sin(pi x) is pi^2 / 8. Sobol points stay well within the bar.
  const double variance = std::pow(M_PI * M_PI / 8, integral_dimensions) - 1;
  require("the integral", course::within_error_bar(estimate_integral(*generator, n), exact_integral,
                                                   std::sqrt(variance / static_cast<double>(n))));
  trial.call = [generator, n] { estimate_integral(with_room(*generator, n), n); };
  trial.array_bytes = n * integral_dimensions * sizeof(float);
  return trial;
}

Trial philox_integral(std::size_t n) {
  Trial trial;
  const Kind kind = kind_named("philox");
  trial.state_bytes = state_bytes_of(kind);
  const auto generator = set_up(trial, [&] { return Generator(kind, seed); });
  return integral(trial, generator, n);
}

Trial sobol_integral(std::size_t n) {
  Trial trial;
  const auto generator =
      set_up(trial, [] { return Generator::sobol(kind_named("sobol32"), integral_dimensions); });
  return integral(trial, generator, n);
}

void add_rows() {
  for (const Kind& kind : pseudorandom_kinds()) add_kind(kind, Place::gpu);
  add_kind(kind_named("philox"), Place::cpu);
  add_per_call(kind_named("xorwow"));
  add_per_call(kind_named("philox"));

  add_row({"sobol_f32", "curand_sobol32_scrambled", large, Clock::gpu, scrambled_sobol});
  constexpr std::size_t points = std::size_t{1} << 16;
  add_row({"integral", "curand_philox", points, Clock::gpu_and_host, philox_integral});
  add_row({"integral", "sobol32", points, Clock::gpu_and_host, sobol_integral});
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
