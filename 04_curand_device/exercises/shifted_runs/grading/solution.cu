// curand_init takes three integers, and any order of them compiles and gives uniform numbers. But
// an offset only moves along one sequence, so "seeds" 1 and 2 share all their numbers but one.
#include "threads.cuh"  // first: it lets the CPU call cuRAND's device functions too

#include <curand_kernel.h>

// Writes this thread's next `draws` numbers. It has made `draws_done` in earlier launches.
__host__ __device__ void draw_numbers(std::size_t thread, std::uint64_t seed,
                                      std::uint64_t draws_done, std::size_t draws, float* out) {
  curandState state;
  // The seed names the study. The subsequence names the thread, and starts 2^67 draws after the one
  // before, so threads cannot meet. The offset is the place within that subsequence.
  curand_init(seed, thread, draws_done, &state);
  for (std::size_t k = 0; k < draws; ++k) out[thread * draws + k] = curand_uniform(&state);
}

// The checker's way in. Leave it as it is.
void run(std::uint64_t seed, std::size_t threads, std::uint64_t draws_done, std::size_t draws,
         float* out) {
  course::run_threads<draw_numbers>(threads, seed, draws_done, draws, out);
}
