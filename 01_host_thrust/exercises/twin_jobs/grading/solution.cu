// A seed has two duties: to differ between jobs, and to repeat a job. So choose it once, from the
// operating system's entropy instead of the clock, and record the very number that was used.
#include <thrust/random.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>

// Fills `out`, and returns the seed that goes into the job's log.
std::uint32_t run_job(std::optional<std::uint32_t> requested_seed, float* out, std::size_t n) {
  // No number is set aside to mean "none", so every seed in a log can be given back.
  // This engine has only 2^31 - 2 starting points, so among tens of thousands of jobs expect a pair
  // of twins all the same. Runs that will be averaged share one seed instead, and have streams
  // of their own, as lesson 06 shows.
  const std::uint32_t seed = requested_seed.has_value() ? *requested_seed : std::random_device{}();
  thrust::default_random_engine engine(seed);

  thrust::uniform_real_distribution<float> uniform(0, 1);
  for (std::size_t i = 0; i < n; ++i) out[i] = uniform(engine);
  return seed;
}
