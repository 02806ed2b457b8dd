#include "calls.hpp"

#include <curand_kernel.h>

#include <cmath>
#include <random>
#include <type_traits>

namespace {

constexpr float mean = 0.5, stddev = 0.25;

template <class Vector>
std::vector<double> two(Vector v) {
  return {v.x, v.y};
}

template <class Vector>
std::vector<double> four(Vector v) {
  return {v.x, v.y, v.z, v.w};
}

struct Recorder : Results {
  void add_uniforms(const std::vector<double>& values) {
    uniforms.insert(uniforms.end(), values.begin(), values.end());
  }
  void add_normals(const std::vector<double>& values) {
    normals.insert(normals.end(), values.begin(), values.end());
  }
  void add_log_normals(const std::vector<double>& values) {
    for (const double value : values) normals.push_back((std::log(value) - mean) / stddev);
  }

  template <class Count, class State>
  void call_any(Step step, State* s) {
    if (step.call == Call::word) words.push_back(curand(s));
    if (step.call == Call::skip) skipahead(static_cast<Count>(step.count), s);
    if (step.call == Call::uniform) add_uniforms({curand_uniform(s)});
    if (step.call == Call::uniform_double) add_uniforms({curand_uniform_double(s)});
    if (step.call == Call::normal) add_normals({curand_normal(s)});
    if (step.call == Call::normal_double) add_normals({curand_normal_double(s)});
    if (step.call == Call::log_normal) add_log_normals({curand_log_normal(s, mean, stddev)});
    if (step.call == Call::log_normal_double) {
      add_log_normals({curand_log_normal_double(s, mean, stddev)});
    }
  }

  template <class State>
  void call_pseudo_random(Step step, State* s) {
    if (step.call == Call::normal2) add_normals(two(curand_normal2(s)));
    if (step.call == Call::normal2_double) add_normals(two(curand_normal2_double(s)));
    if (step.call == Call::log_normal2) add_log_normals(two(curand_log_normal2(s, mean, stddev)));
    if (step.call == Call::log_normal2_double) {
      add_log_normals(two(curand_log_normal2_double(s, mean, stddev)));
    }
    if (step.call == Call::skip_sequence) skipahead_sequence(step.count, s);
  }

  void call_philox(Call call, curandStatePhilox4_32_10_t* s) {
    if (call == Call::words4) {
      const uint4 v = curand4(s);
      words.insert(words.end(), {v.x, v.y, v.z, v.w});
    }
    if (call == Call::uniform4) add_uniforms(four(curand_uniform4(s)));
    if (call == Call::uniform2_double) add_uniforms(two(curand_uniform2_double(s)));
    if (call == Call::uniform4_double) add_uniforms(four(curand_uniform4_double(s)));
    if (call == Call::normal4) add_normals(four(curand_normal4(s)));
    if (call == Call::normal4_double) add_normals(four(curand_normal4_double(s)));
    if (call == Call::log_normal4) add_log_normals(four(curand_log_normal4(s, mean, stddev)));
    if (call == Call::log_normal4_double) {
      add_log_normals(four(curand_log_normal4_double(s, mean, stddev)));
    }
  }
};

template <class State>
Results pseudo_random(Start start, const std::vector<Step>& steps) {
  State state;
  curand_init(start.seed, start.subsequence, start.offset, &state);
  Recorder recorder;
  for (const Step step : steps) {
    recorder.call_any<std::uint64_t>(step, &state);
    recorder.call_pseudo_random(step, &state);
    if constexpr (std::is_same_v<State, curandStatePhilox4_32_10_t>) {
      recorder.call_philox(step.call, &state);
    }
  }
  return recorder;
}

template <class State, class Word, class... Shift>
Results sobol(Start start, const std::vector<Step>& steps, Shift... shift) {
  std::mt19937_64 random(start.seed);
  Word directions[8 * sizeof(Word)];
  for (Word& direction : directions) direction = static_cast<Word>(random());
  State state;
  curand_init(directions, static_cast<Word>(shift)..., static_cast<Word>(start.offset), &state);
  Recorder recorder;
  for (const Step step : steps) recorder.call_any<Word>(step, &state);
  return recorder;
}

}  // namespace

#if defined(GPURAND_CURAND)
Results from_stand_in(Start start, const std::vector<Step>& steps) {
#else
Results from_nvidia(Start start, const std::vector<Step>& steps) {
#endif
  using Wide = unsigned long long;
  switch (start.kind) {
    case Kind::xorwow:
      return pseudo_random<curandState>(start, steps);
    case Kind::mrg32k3a:
      return pseudo_random<curandStateMRG32k3a>(start, steps);
    case Kind::philox:
      return pseudo_random<curandStatePhilox4_32_10_t>(start, steps);
    case Kind::sobol32:
      return sobol<curandStateSobol32, unsigned>(start, steps);
    case Kind::sobol64:
      return sobol<curandStateSobol64, Wide>(start, steps);
    case Kind::scrambled_sobol32:
      return sobol<curandStateScrambledSobol32, unsigned>(start, steps, start.subsequence);
    default:
      return sobol<curandStateScrambledSobol64, Wide>(start, steps, start.subsequence);
  }
}
