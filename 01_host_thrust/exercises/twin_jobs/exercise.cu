// Jobs that start together give the same result. README.md has the task.
#include <thrust/random.h>

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <optional>

// Fills `out`, and returns the seed that goes into the job's log.
std::uint32_t run_job(std::optional<std::uint32_t> requested_seed, float* out, std::size_t n) {
  const std::uint32_t seed = requested_seed.value_or(0);
  thrust::default_random_engine engine(seed != 0 ? seed
                                                 : static_cast<std::uint32_t>(std::time(nullptr)));

  thrust::uniform_real_distribution<float> uniform(0, 1);
  for (std::size_t i = 0; i < n; ++i) out[i] = uniform(engine);
  return seed;
}
