#include "checker.hpp"
#include "cuda_check.hpp"

void fill_normal(curandGenerator_t generator, float mean, float stddev, float* out, std::size_t n);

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
    return cpu_output<float>(size, [&](float* out, std::size_t n) {
      fill_normal(generator_.get(), mean, stddev, out, n);
    });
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
          {"a long array is normal, and follows the generator's seed", 3, is_random}};
}

}  // namespace course
