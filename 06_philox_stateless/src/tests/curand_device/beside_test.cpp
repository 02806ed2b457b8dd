// The stand-in's device calls beside NVIDIA's, both on the host.
#include <algorithm>
#include <random>

#include "calls.hpp"
#include "testing/testing.hpp"

using namespace course;

namespace {

// Small, anywhere, or next to a carry.
std::uint64_t awkward_number(std::mt19937_64& random) {
  const std::uint64_t choices[] = {random() % 9, random() % 600, random(), ~(random() % 9),
                                   (std::uint64_t{1} << 34) - random() % 9};
  return choices[random() % std::size(choices)];
}

Start awkward_start(Kind kind, std::mt19937_64& random) {
  return {kind, awkward_number(random), awkward_number(random), awkward_number(random)};
}

// Any calls up to `last`, each followed by a word, which shows where the state stands.
std::vector<Step> mixed_steps(std::mt19937_64& random, Call last, std::vector<Call> left_out = {}) {
  std::vector<Step> steps;
  while (steps.size() < 80) {
    const auto call = static_cast<Call>(random() % (static_cast<unsigned>(last) + 1));
    if (std::count(left_out.begin(), left_out.end(), call) > 0) continue;
    steps.insert(steps.end(), {{call, awkward_number(random)}, {Call::word}});
  }
  return steps;
}

using Library = Results (*)(Start, const std::vector<Step>&);

std::ptrdiff_t words_taken(Library library, Kind kind, std::vector<Step> steps) {
  const Start start{kind, 1, 2, 3};
  const auto all = library(start, std::vector<Step>(1000, {Call::word})).words;
  steps.push_back({Call::word});
  const auto next = std::find(all.begin(), all.end(), library(start, steps).words.back());
  REQUIRE(next != all.end());
  return next - all.begin();
}

// cuRAND drops a spare when a normal and a log-normal take turns, and the stand-in does not.
std::vector<Call> single_log_normals() { return {Call::log_normal, Call::log_normal_double}; }

}  // namespace

TEST_CASE("the stand-in's Philox state gives cuRAND's words and uniforms, through any calls") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    CAPTURE(trial);
    const Start start = awkward_start(Kind::philox, random);
    const auto steps = mixed_steps(random, Call::log_normal4_double, single_log_normals());
    const Results ours = from_stand_in(start, steps), theirs = from_nvidia(start, steps);
    CHECK_PASSES(equal_values(ours.words, theirs.words));
    CHECK(ours.uniforms == theirs.uniforms);
  }
}

TEST_CASE("the stand-in's Sobol states give cuRAND's points, through any calls") {
  std::mt19937_64 random(2);
  for (const Kind kind :
       {Kind::sobol32, Kind::scrambled_sobol32, Kind::sobol64, Kind::scrambled_sobol64}) {
    for (int trial = 0; trial < 100; ++trial) {
      CAPTURE(trial);
      const Start start = awkward_start(kind, random);
      const auto steps = mixed_steps(random, Call::log_normal_double);
      const Results ours = from_stand_in(start, steps), theirs = from_nvidia(start, steps);
      CHECK_PASSES(equal_values(ours.words, theirs.words));
      CHECK_PASSES(close_values(ours.uniforms, theirs.uniforms, 0x1p-23));
    }
  }
}

TEST_CASE("each call takes as many words of a state as cuRAND's, so that offsets stay apart") {
  std::mt19937_64 random(3);
  for (const Kind kind : {Kind::xorwow, Kind::mrg32k3a, Kind::philox}) {
    const Call last = kind == Kind::philox ? Call::log_normal4_double : Call::log_normal2_double;
    std::vector<Call> left_out{Call::skip, Call::skip_sequence};
    for (int trial = 0; trial < 20; ++trial) {
      const auto steps = mixed_steps(random, last, left_out);
      CHECK(words_taken(from_stand_in, kind, steps) <= words_taken(from_nvidia, kind, steps));
    }
    for (const Call call : single_log_normals()) left_out.push_back(call);
    for (int trial = 0; trial < 20; ++trial) {
      const auto steps = mixed_steps(random, last, left_out);
      CHECK(words_taken(from_stand_in, kind, steps) == words_taken(from_nvidia, kind, steps));
    }
  }
}

TEST_CASE("every uniform, normal and log-normal call of the stand-in follows its law") {
  for (const Kind kind : {Kind::xorwow, Kind::mrg32k3a, Kind::philox, Kind::scrambled_sobol32}) {
    const Call last = kind == Kind::philox              ? Call::log_normal4_double
                      : kind == Kind::scrambled_sobol32 ? Call::log_normal_double
                                                        : Call::log_normal2_double;
    for (auto call = static_cast<int>(Call::uniform); call <= static_cast<int>(last); ++call) {
      CAPTURE(kind);
      CAPTURE(call);
      // Made-up direction numbers give no independent points, so each state gives just a few.
      const std::vector<Step> steps(kind == Kind::scrambled_sobol32 ? 1 : 10, {Call(call)});
      std::vector<double> uniforms, normals;
      for (std::uint64_t seed = 0; seed < 4000; ++seed) {
        const Results drawn = from_stand_in({kind, seed, 0, 1}, steps);
        uniforms.insert(uniforms.end(), drawn.uniforms.begin(), drawn.uniforms.end());
        normals.insert(normals.end(), drawn.normals.begin(), drawn.normals.end());
      }
      if (!uniforms.empty()) CHECK_PASSES(looks_uniform(uniforms));
      if (!normals.empty()) CHECK_PASSES(looks_normal(normals));
    }
  }
}
