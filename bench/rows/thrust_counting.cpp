// Lesson 02: Thrust's default engine on the GPU.
#include "thrust_counting.hpp"

#include "fill.hpp"

namespace bench {
namespace {

using namespace thrust_counting;

// A step refuses to pass the period, which lasts for only seven of the largest calls.
template <class Step>
struct Rewinding {
  Step step{seed};

  void fill(float* out, std::size_t n) {
    if (n > period - step.cursor().position()) step.cursor().rewind();
    step.fill(out, n);
  }
};

template <class Step>
Fill<float> fill_of(const char* method) {
  return {method, [](std::size_t) { return filler(Rewinding<Step>()); },
          [](std::size_t count) { return reference(seed, count); }};
}

void add_rows() {
  add_uniform(fill_of<DiscardPerElement>("thrust_discard"));
  add_uniform(fill_of<DiscardPerChunk>("thrust_chunk"));
  const Fill<float> leapfrog = fill_of<Leapfrog>("thrust_leapfrog");
  add_uniform(leapfrog);
  add_call_costs(leapfrog);
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
