// cuRAND's device calls as a list that a test can run. calls.cpp is compiled twice, against
// NVIDIA's curand_kernel.h and against ours, so that the two can be compared in one program.
#pragma once

#include <cstdint>
#include <vector>

enum class Kind {
  xorwow,
  mrg32k3a,
  philox,
  sobol32,
  scrambled_sobol32,
  sobol64,
  scrambled_sobol64
};

// Those from `normal2` on are for pseudo-random states, and those from `words4` on for Philox.
enum class Call {
  word,
  skip,
  uniform,
  uniform_double,
  normal,
  normal_double,
  log_normal,
  log_normal_double,
  normal2,
  normal2_double,
  log_normal2,
  log_normal2_double,
  skip_sequence,
  words4,
  uniform4,
  uniform2_double,
  uniform4_double,
  normal4,
  normal4_double,
  log_normal4,
  log_normal4_double,
};

struct Step {
  Call call;
  std::uint64_t count = 0;  // of a skip
};

// A Sobol state gets made-up direction numbers from the seed, and the subsequence as its shift.
struct Start {
  Kind kind;
  std::uint64_t seed, subsequence, offset;
};

struct Results {
  std::vector<std::uint64_t> words;
  std::vector<double> uniforms, normals;  // a log-normal counts as the standard normal behind it
};

Results from_nvidia(Start start, const std::vector<Step>& steps);
Results from_stand_in(Start start, const std::vector<Step>& steps);
