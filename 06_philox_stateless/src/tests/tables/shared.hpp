// What the tests of tables, permutations and Sobol points share.
#pragma once

#include "gpurand/tables.hpp"
#include "gpurand/vectorised.hpp"
#include "testing/testing.hpp"

inline gpurand::target target_of(course::Memory memory) {
  return memory == course::Memory::gpu ? gpurand::gpu() : gpurand::cpu();
}

template <class Call>
gpurand::errc refusal(Call call) {
  try {
    call();
  } catch (const gpurand::error& error) {
    return error.code();
  }
  return gpurand::errc::ok;
}

// Depends on every bit of every value, and on their order.
template <class T>
std::uint64_t digest(const std::vector<T>& values) {
  std::uint64_t hash = 0;
  for (const T value : values) {
    hash = (hash ^ hash >> 29 ^ gpurand::detail::bits_of(value)) * 0x9e3779b97f4a7c15;
  }
  return hash;
}

template <class Check>
void for_each_vector_unit(Check check) {
  using gpurand::detail::vector_unit;
  for (const auto unit : {vector_unit::baseline, vector_unit::avx2, vector_unit::avx512}) {
    CAPTURE(unit);
    if (unit <= gpurand::detail::widest_vector_unit()) check(unit);
  }
}
