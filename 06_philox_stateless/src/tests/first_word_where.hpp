// For tests that choose a sampler's words, so as to land right where its result changes.
#pragma once

#include <cstdint>
#include <vector>

#include "gpurand/detail/draws.hpp"

// By bisection, for a claim that stays true from there on. If it never holds, the largest word.
template <class Claim>
std::uint64_t first_word_where(Claim holds) {
  if (holds(0)) return 0;
  std::uint64_t fails = 0;
  for (std::uint64_t step = std::uint64_t{1} << 63; step > 0; step /= 2) {
    if (!holds(fails + step)) fails += step;
  }
  return fails == UINT64_MAX ? fails : fails + 1;
}

// Words on both sides, from a double's rounding away to many times a float's. They wrap round.
inline std::vector<std::uint64_t> around(std::uint64_t word) {
  std::vector<std::uint64_t> words{word};
  for (const int bits : {11, 31, 32, 33, 34, 36, 38, 40, 41, 42, 43, 44, 46, 48, 52}) {
    words.push_back(word - (std::uint64_t{1} << bits));
    words.push_back(word + (std::uint64_t{1} << bits));
  }
  return words;
}

// The words of a uniform double, and one more.
inline gpurand::block words_of(std::uint64_t u, std::uint32_t third = 0) {
  return {gpurand::detail::low(u), gpurand::detail::high(u), third, 0};
}

// An engine that gives the words of one block, and then zeros.
class GivenWords : public gpurand::detail::draws<GivenWords> {
 public:
  GPURAND_INLINE explicit GivenWords(gpurand::block words) : words_(words) {}

  GPURAND_INLINE std::uint32_t operator()() {
    ++used_;
    return used_ <= 4 ? words_.word(used_ - 1) : 0;
  }
  unsigned used() const { return used_; }

 private:
  gpurand::block words_;
  unsigned used_ = 0;
};
