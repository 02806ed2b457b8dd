// Lets one test body run on cuRAND's host generator and on the GPU.
#pragma once

#include <cstdint>
#include <vector>

#include "curand_host.hpp"
#include "testing/testing.hpp"

// Defines the cases "CPU: <claim>" and "GPU: <claim>", both of which call check(place).
#define TEST_ON_BOTH(claim, check)                     \
  TEST_CASE(claim) { check(curand_host::Place::cpu); } \
  TEST_CASE("GPU: " claim) { check(curand_host::Place::gpu); }

namespace curand_host {

inline course::Memory memory_at(Place place) {
  return place == Place::gpu ? course::Memory::gpu : course::Memory::cpu;
}

// Every kind on a card. Elsewhere cuRAND starts on the CPU, so those that take well under a second.
inline std::vector<Kind> quick_kinds(Place place) {
  if (place == Place::gpu && !practice::active) return pseudorandom_kinds();
  return {kind_named("xorwow"), kind_named("mrg32k3a_legacy"), kind_named("mtgp32"),
          kind_named("philox")};
}

template <class T = float>
std::vector<T> uniforms(Generator& generator, std::size_t n, std::size_t offset = 0) {
  return course::next_values<T>(memory_at(generator.place()), generator, n, offset);
}

template <class T = std::uint32_t>
std::vector<T> words(Generator& generator, std::size_t n, std::size_t offset = 0) {
  const auto fill = [&](T* out, std::size_t) { generator.bits(out, n); };
  return course::output<T>(memory_at(generator.place()), n, fill, offset);
}

template <class T>
std::vector<T> normals(Generator& generator, std::size_t n, std::size_t offset = 0) {
  const auto fill = [&](T* out, std::size_t) { generator.normal(T{10}, T{2}, out, n); };
  return course::output<T>(memory_at(generator.place()), n, fill, offset);
}

template <class T>
std::vector<T> slice(const std::vector<T>& values, std::size_t first, std::size_t n) {
  return {values.data() + first, values.data() + first + n};
}

}  // namespace curand_host
