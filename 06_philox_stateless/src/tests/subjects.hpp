// Every listed distribution in one form, with its values as plain bits. So a shared test is
// written once and compiled once, however long the list grows.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gpu/guarded_buffer.hpp"
#include "gpurand/target.hpp"
#include "gpurand/vectorised.hpp"

using Bits = std::vector<std::uint64_t>;  // one for each value

struct Subject {
  // Writes elements `first` to first + n - 1 of the array `out`, which starts at `at`.
  using Fill = std::function<void(gpurand::position at, void* out, std::size_t first, std::size_t n,
                                  gpurand::target on)>;

  std::string name;
  std::size_t value_size = 0;
  unsigned per_block = 0;
  bool has_tiles = false;         // on the GPU, once the array is large enough
  bool is_first_example = false;  // of its distribution
  bool same_bits_on_gpu = true;
  std::uint64_t digest = 0;                   // of an example
  gpurand::errc refusal = gpurand::errc::ok;  // of refused parameters

  // The reference: one value at a time.
  std::function<Bits(gpurand::position at, std::size_t n)> values_at;
  // Puts what n elements need, their tables or arrays of parameters, in this memory.
  std::function<Fill(course::Memory, std::size_t n)> prepare;
  std::function<void(gpurand::detail::vector_unit, gpurand::position at, void* out, std::size_t n)>
      fill_with;

  // What write(out) leaves in n guarded values, `offset` values past an aligned address.
  Bits output(course::Memory memory, std::size_t n, std::size_t offset,
              const std::function<void(void* out)>& write) const;
};

struct Subjects {
  std::vector<Subject> examples, refused;  // from the facts in distributions/
  std::vector<Subject> per_element;        // all arrays, none, and each array alone

  std::vector<Subject> valid() const;  // examples and per_element
  const Subject& named(const std::string& name) const;
};

// Bit k of `arrays` says whether parameter k is an array.
std::string name_with_arrays(const std::string& type, unsigned arrays);

const Subjects& subjects();
