// For the checkers: cuRAND's states on the CPU, whose draws have names for a map.
#pragma once

#include <curand_kernel.h>

#include "checker.hpp"

namespace course {

template <class T>
struct NamedDraw {
  T value;
  std::string name;
};

class NamedStates {
 public:
  // State s has subsequence s.
  NamedStates(Seed seed, std::size_t count) : states_(count), drawn_(count) {
    for (std::size_t s = 0; s < count; ++s) curand_init(seed, s, 0, &states_[s]);
  }

  explicit NamedStates(const std::vector<curandState>& states)
      : states_(states), drawn_(states.size()) {}

  const std::vector<curandState>& states() const { return states_; }
  NamedDraw<float> uniform(std::size_t s) { return {curand_uniform(&states_[s]), next_name(s)}; }
  NamedDraw<unsigned> word(std::size_t s) { return {curand(&states_[s]), next_name(s)}; }

  // Names the next draws of every state, which stay to be drawn.
  template <class T>
  void name_next(std::size_t draws, NamedDraw<T> (NamedStates::*draw)(std::size_t),
                 Map& map) const {
    NamedStates ahead = *this;
    for (std::size_t i = 0; i < draws * states_.size(); ++i) {
      const auto [value, name] = (ahead.*draw)(i % states_.size());
      map.name(value, name);
    }
  }

 private:
  std::string next_name(std::size_t s) { return format("draw %zu of state %zu", drawn_[s]++, s); }

  std::vector<curandState> states_;
  std::vector<std::size_t> drawn_;
};

}  // namespace course
