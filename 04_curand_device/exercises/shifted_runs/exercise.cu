// Runs with different seeds are nearly the same run. README.md has the task.
#include "threads.cuh"  // first: it lets the CPU call cuRAND's device functions too

#include <curand_kernel.h>

// Writes this thread's next `draws` numbers. It has made `draws_done` in earlier launches.
__host__ __device__ void draw_numbers(std::size_t thread, std::uint64_t seed,
                                      std::uint64_t draws_done, std::size_t draws, float* out) {
  curandState state;
  curand_init(42, thread, seed + draws_done, &state);
  for (std::size_t k = 0; k < draws; ++k) out[thread * draws + k] = curand_uniform(&state);
}

// The checker's way in. Leave it as it is.
void run(std::uint64_t seed, std::size_t threads, std::uint64_t draws_done, std::size_t draws,
         float* out) {
  course::run_threads<draw_numbers>(threads, seed, draws_done, draws, out);
}
