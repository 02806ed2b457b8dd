// For the two puzzles whose kernels must serve any n with any launch shape.
#pragma once

#include "checker.hpp"

namespace course {

struct Launch {
  unsigned n, blocks, threads;
};

// The first verdict that is not a pass, with its launch added to what was seen.
inline Verdict for_each_launch(const std::vector<Launch>& launches,
                               const std::function<Verdict(Launch)>& judge) {
  for (const Launch launch : launches) {
    if (const Verdict result = judge(launch); !result.passed()) {
      return with(format("n = %u and <<<%u, %u>>>", launch.n, launch.blocks, launch.threads),
                  result);
    }
  }
  return verdict(true, "", "");
}

}  // namespace course
