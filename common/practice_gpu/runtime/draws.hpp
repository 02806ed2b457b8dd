// Watches random numbers: which words were drawn twice, and how generators were seeded.
#pragma once

#include <cstdint>

namespace practice {

// Around each launch.
void begin_drawing();
void judge_seeds();

// A generator of the host API gives these values of the sequence that its first three fields name.
struct Stretch {
  int type, ordering;
  std::uint64_t seed, first, count;
};
void watch_stretch(const Stretch& stretch);

}  // namespace practice
