// The frame of a lesson's program: its options, and its printed checks and costs. The same
// program is built for a card and for the practice GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checks/exact.hpp"
#include "cuda_check.hpp"
#include "gpu/findings.hpp"
#include "gpu/guarded_buffer.hpp"
#include "gpu/timing.hpp"
#include "program/options.hpp"
#include "program/picture.hpp"

namespace course {

class Lesson {
 public:
  // The practice GPU is far slower than a card, so each has a default n of its own.
  Lesson(const std::string& name, const std::string& subject, unsigned steps,
         std::uint64_t n_on_card, std::uint64_t n_in_practice);

  Options& options() { return options_; }  // add more before run()
  std::size_t n() const { return n_; }
  std::uint64_t seed() const { return seed_; }

  // With --step, one step runs alone, with no application and no trap.
  bool runs_all() const { return !options_.given("--step"); }
  bool runs_step(unsigned step) const { return runs_all() || step == step_; }

  // Parses the command line, runs the body and returns the exit status.
  int run(int argc, const char* const* argv, const std::function<void(Lesson&)>& body);

  // Refuses an n that doesn't fit, then prints the heading. The body calls it once it has refused
  // any other bad input, so that an error is the only output.
  void begin(double cpu_bytes_per_element, double gpu_bytes_per_element);

  // The explanation is one line, which says what the lines below it mean.
  void section(const std::string& title, const std::string& explanation = "") const;
  void note(const std::string& label, const std::string& text) const;
  void check(const std::string& claim, const Verdict& verdict);
  // For a demonstration of a mistake: the lesson fails if the check does not see it.
  void check_rejects(const std::string& mistake, const Verdict& verdict);
  // The same for a mistake that the practice GPU must report. It prints nothing on a card.
  void check_finds(const std::string& mistake, const std::string& kind);

  // Never for work on the practice GPU, whose times mean nothing.
  void timing(const std::string& label, double seconds, double values = 0) const;
  // What takes the place of a time there.
  void count(const std::string& label, const std::string& text) const;
  // The time of work on a card, or its counts on the practice GPU. The work may run many times. If
  // it fills the array `out` with these values, the counts are of the stores to that.
  void cost(const std::string& label, const Work& work, double values = 0,
            const void* out = nullptr) const;
  // The same for work that runs once, and may allocate.
  void set_up_cost(const std::string& label, const Work& work) const;

  // With --picture, hands a number or an array to application/picture.py.
  bool wants_picture() const { return picture_.has_value(); }
  template <class Values>
  void plot(const std::string& name, const Values& values) {
    if (picture_) picture_->add(name, values);
  }

  // The usual step: shows the cost of make(), holds the first fill(out, n) equal to `expected`, and
  // shows the cost of a further fill.
  template <class Make, class T>
  void gpu_step(Make make, const std::vector<T>& expected) {
    std::unique_ptr<decltype(make())> step;
    set_up_cost("set-up", [&] { step = std::make_unique<decltype(make())>(make()); });
    const std::size_t size = expected.size();
    check("equals the CPU reference",
          equal_values(next_values<T>(Memory::gpu, *step, size), expected));
    const DeviceArray<T> out(size);
    cost("fill", [&] { step->fill(out.data(), size); }, static_cast<double>(size), out.data());
  }

 private:
  [[noreturn]] void hand_over_to_practice_gpu() const;

  Options options_;
  std::string name_, subject_, picture_file_;
  std::optional<Picture> picture_;
  unsigned steps_;
  std::uint64_t n_, step_ = 0;
  std::uint64_t seed_ = 1234;
  bool wants_practice_ = false;
  std::vector<std::string> arguments_;
  int outcomes_[3] = {};  // how many checks had each Verdict::Outcome
};

}  // namespace course
