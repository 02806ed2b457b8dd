// discard counts draws, not points. A thread that skips N draws and then makes 2N runs halfway
// through its neighbour's share. Every value looks fine, so only a search for repeats sees it.
#include <thrust/random.h>

#include <cstdint>

#include "threads.cuh"

__host__ __device__ void make_points(std::size_t thread, std::size_t points_per_thread,
                                     std::uint32_t seed, float2* points, std::size_t n) {
  const std::size_t first = thread * points_per_thread;
  thrust::default_random_engine engine(seed);
  // Point k always takes draws 2k and 2k + 1, whichever thread makes it. This needs a fixed number
  // of draws a point, which a rejection loop, for one, does not have.
  constexpr std::size_t draws_per_point = 2;
  engine.discard(first * draws_per_point);

  thrust::uniform_real_distribution<float> uniform(0, 1);
  for (std::size_t k = first; k < first + points_per_thread && k < n; ++k) {
    points[k].x = uniform(engine);
    points[k].y = uniform(engine);
  }
}

// The checker's way in. Leave it as it is.
void fill_points(std::uint32_t seed, std::size_t points_per_thread, float2* points, std::size_t n) {
  const std::size_t threads = (n + points_per_thread - 1) / points_per_thread;
  course::run_threads<make_points>(threads, points_per_thread, seed, points, n);
}
