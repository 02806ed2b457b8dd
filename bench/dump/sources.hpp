// Each method's raw words, in the order in which one endless fill lays them out. They come from the
// lessons' CPU references, which the lessons' tests hold equal to the GPU's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace dump {

// Each call goes on where the last one stopped.
using Words = std::function<void(std::uint32_t* out, std::size_t n)>;

inline constexpr std::uint64_t endless = UINT64_MAX;

struct Source {
  std::string name;
  std::string description;
  std::function<Words(std::uint64_t seed)> start;
  unsigned bits = 32;
  std::uint64_t period = endless;
  std::vector<std::string> other_names = {};  // rows of the benchmark that use the same words

  bool is_control() const { return name.rfind("control_", 0) == 0; }
};

std::vector<Source> methods();   // methods.cpp
std::vector<Source> controls();  // controls.cpp: bad on purpose

// From a function that gives one word at each call.
template <class Next>
Words one_by_one(Next next) {
  return [next](std::uint32_t* out, std::size_t n) mutable {
    for (std::size_t i = 0; i < n; ++i) out[i] = next();
  };
}

}  // namespace dump
