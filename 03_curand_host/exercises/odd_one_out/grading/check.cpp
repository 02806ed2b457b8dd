#include "checker.hpp"
#include "cuda_check.hpp"

void fill_normal(curandGenerator_t generator, float mean, float stddev, float* out, std::size_t n);

static std::vector<const float*> destinations;  // of the calls of cuRAND in the latest fill

// With --wrap=f, the linker sends calls of f to __wrap_f, and calls of __real_f to f.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" decltype(curandGenerateNormal) __real_curandGenerateNormal;

extern "C" curandStatus_t __wrap_curandGenerateNormal(curandGenerator_t generator, float* out,
                                                      std::size_t n, float mean, float stddev) {
  if (n > 0) destinations.push_back(out);
  return __real_curandGenerateNormal(generator, out, n, mean, stddev);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace course {
namespace {

class Normals {
 public:
  explicit Normals(Seed seed) {
    curandGenerator_t generator = nullptr;
    CUDA_CHECK(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    generator_.reset(generator, curandDestroyGenerator);
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed));
  }

  std::vector<float> next(std::size_t size, float mean = 0, float stddev = 1) const {
    return cpu_output<float>(size, [&](float* out, std::size_t n) { fill(out, n, mean, stddev); });
  }

  void fill(float* out, std::size_t n, float mean = 0, float stddev = 1) const {
    destinations.clear();
    fill_normal(generator_.get(), mean, stddev, out, n);
  }

 private:
  std::shared_ptr<curandGenerator_st> generator_;
};

Verdict stays_inside(Seed seed) {
  const Normals normals(seed);
  return for_each("n", {55, 0, 1, 2, 3}, [&](std::size_t n) {
    normals.next(n);  // throws after a write outside
    return verdict(true, "the guards are whole", "");
  });
}

Verdict writes_all(Seed seed) {
  const Normals normals(seed);
  return for_each("n", {2, 56, 55, 1, 3, 100001},
                  [&](std::size_t n) { return all_written(normals.next(n)); });
}

Verdict odd_fills_are_normal(Seed seed) {
  constexpr float mean = 10, stddev = 3;
  const Normals normals(seed);
  return for_each("many fills of n", {1, 3}, [&](std::size_t n) {
    std::vector<float> all;
    while (all.size() < 1500) all = joined(std::move(all), normals.next(n, mean, stddev));
    return looks_normal(all, mean, stddev);
  });
}

Verdict last_is_no_copy(Seed seed) {
  const Normals normals(seed);
  return for_each("n", {5, 55}, [&](std::size_t n) {
    const auto values = normals.next(n);
    const auto same_size = [&](float x) { return std::abs(x) == std::abs(values.back()); };
    return verdict(std::count_if(values.begin(), values.end(), same_size) == 1,
                   "a last element that copies an earlier one", "a new value");
  });
}

// The host generator takes any address, but the GPU's stores a pair at a time. Only places in `out`
// are judged: where a local pair lies is the compiler's choice, and on a GPU it would be allocated.
Verdict pairs_are_aligned(Seed seed) {
  const Normals normals(seed);
  return for_each("n", {55, 3, 1001}, [&](std::size_t n) {
    const GuardedBuffer<float> out(Memory::cpu, n);
    normals.fill(out.data(), n);
    for (std::size_t i = 1; i < n; i += 2) {
      if (std::count(destinations.begin(), destinations.end(), out.data() + i) == 0) continue;
      return verdict(false, format("curandGenerateNormal called at out + %zu", i),
                     "an even place, since a GPU stops at a pair that is not aligned to 8 bytes");
    }
    return verdict(true, "every pair is aligned", "");
  });
}

Verdict is_random(Seed seed) {
  return all_of({looks_normal(Normals(seed).next(10001)),
                 follows_seed(seed, [](Seed s) { return Normals(s).next(1001); })},
                "normal, and decided by the seed");
}

}  // namespace

std::vector<Check> checks() {
  return {{"nothing is written outside the array", 2, stays_inside},
          {"every element is written", 1, writes_all},
          {"the last element is as random as the others", 3, odd_fills_are_normal},
          {"the last element is no copy", 3, last_is_no_copy},
          {"every pair is aligned as a GPU needs", 2, pairs_are_aligned},
          {"a long array is normal, and follows the generator's seed", 3, is_random}};
}

}  // namespace course
