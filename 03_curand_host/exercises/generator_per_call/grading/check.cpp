#include <curand.h>

#include "checker.hpp"
#include "way_in.hpp"

course::Fill make_noise(std::uint64_t seed);

namespace {

struct Calls {
  int created, seeded, moved, destroyed;
} calls;

}  // namespace

// With --wrap=f, the linker sends calls of f to __wrap_f, and calls of __real_f to f.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

decltype(curandCreateGeneratorHost) __real_curandCreateGeneratorHost;
decltype(curandSetPseudoRandomGeneratorSeed) __real_curandSetPseudoRandomGeneratorSeed;
decltype(curandSetGeneratorOffset) __real_curandSetGeneratorOffset;
decltype(curandDestroyGenerator) __real_curandDestroyGenerator;

curandStatus_t __wrap_curandCreateGeneratorHost(curandGenerator_t* generator,
                                                curandRngType_t type) {
  ++calls.created;
  return __real_curandCreateGeneratorHost(generator, type);
}

curandStatus_t __wrap_curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                         unsigned long long seed) {
  ++calls.seeded;
  return __real_curandSetPseudoRandomGeneratorSeed(generator, seed);
}

curandStatus_t __wrap_curandSetGeneratorOffset(curandGenerator_t generator,
                                               unsigned long long offset) {
  ++calls.moved;
  return __real_curandSetGeneratorOffset(generator, offset);
}

curandStatus_t __wrap_curandDestroyGenerator(curandGenerator_t generator) {
  ++calls.destroyed;
  return __real_curandDestroyGenerator(generator);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

namespace course {
namespace {

constexpr std::size_t batch = 2001;

Verdict second_is_new(Seed seed) {
  const Fill fill = make_noise(seed);
  const auto first = cpu_output<float>(batch, fill), second = cpu_output<float>(batch, fill);
  return all_of({disjoint(first, second), looks_uniform(joined(first, second))}, "new numbers");
}

Calls calls_in_one_life(Seed seed) {
  calls = {};
  {
    const Fill fill = make_noise(seed);
    for (const std::size_t n : {1, 0, 10, 7, 100}) cpu_output<float>(n, fill);
  }
  return calls;
}

Verdict set_up_once(Seed seed) {
  const Calls seen = calls_in_one_life(seed);
  if (seen.moved > 1) {
    return verdict(false, format("%d new offsets for 5 fills", seen.moved),
                   "at most 1, because each repeats the set-up");
  }
  return verdict(seen.created == 1 && seen.seeded == 1,
                 format("%d generators and %d seedings for 5 fills", seen.created, seen.seeded),
                 "1 and 1");
}

Verdict destroyed_once(Seed seed) {
  const Calls seen = calls_in_one_life(seed);
  return verdict(seen.destroyed == 1, format("%d calls of curandDestroyGenerator", seen.destroyed),
                 "1");
}

Verdict objects_are_separate(Seed seed) {
  const Fill bystander = make_noise(other_seed(seed));
  return follows_whole_seed(seed, [&](Seed chosen) {
    const Fill fill = make_noise(chosen);
    cpu_output<float>(batch, bystander);
    return cpu_output<float>(batch, fill);
  });
}

}  // namespace

std::vector<Check> checks() {
  return {{"the second fill gives new uniform numbers", 1, second_is_new},
          {"an object sets its generator up once", 2, set_up_once},
          {"the generator ends with its object", 3, destroyed_once},
          {"an object's numbers depend on its own seed alone", 3, objects_are_separate}};
}

}  // namespace course
