#include "checker.hpp"
#include "way_in.hpp"

course::Fill make_batches(std::uint32_t seed);

namespace course {
namespace {

constexpr std::size_t batch = 10000;

Fill batches(Seed seed) { return make_batches(static_cast<std::uint32_t>(seed)); }

Verdict is_uniform(Seed seed) { return looks_uniform(cpu_output<float>(batch, batches(seed))); }

Verdict second_is_new(Seed seed) {
  const Fill fill = batches(seed);
  const auto first = cpu_output<float>(batch, fill);
  return independent(first, cpu_output<float>(batch, fill));
}

Verdict carries_on(Seed seed) {
  const auto whole = cpu_output<float>(batch, batches(seed));
  return for_each("a first batch of n", {500, 0, 1, 77}, [&](std::size_t n) {
    const Fill fill = batches(seed);
    const auto first = cpu_output<float>(n, fill);
    return equal_values(joined(first, cpu_output<float>(batch - n, fill)), whole);
  });
}

Verdict objects_are_separate(Seed seed) {
  // Each time, another object with another seed draws another number of values in between.
  return follows_seed(seed, [bystanders = Seed{0}](Seed chosen) mutable {
    const Fill fill = batches(chosen), bystander = batches(++bystanders);
    cpu_output<float>(bystanders, bystander);
    return cpu_output<float>(batch, fill);
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"a batch is uniform between 0 and 1", 3, is_uniform},
          {"the second batch is new", 1, second_is_new},
          {"an object's numbers depend on its own seed alone", 3, objects_are_separate},
          {"two short batches equal one long one", 2, carries_on}};
}

}  // namespace course
