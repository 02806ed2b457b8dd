// Threads split one sequence: each copies the engine and jumps to the start of its share. The
// tempting alternative, a seed for each thread, makes the numbers depend on the thread count.
// Run it alone: ./course run 01 --step 3
#include <omp.h>

#include <stdexcept>
#include <string>

#include "host_thrust.hpp"

namespace host_thrust {

// One core makes this many values in about the time that it takes to wake the others.
constexpr std::size_t min_parallel_size = 4096;

OpenMpDiscard::OpenMpDiscard(std::uint64_t seed, int threads)
    : engine_(seeded_engine(seed)), threads_(threads == 0 ? omp_get_max_threads() : threads) {
  if (threads < 0 || threads > max_threads) {
    throw std::invalid_argument("the number of threads must be from 0 to " +
                                std::to_string(max_threads) + ", not " + std::to_string(threads));
  }
}

// [fill]
void OpenMpDiscard::fill(float* out, std::size_t n) {
#pragma omp parallel num_threads(threads_) if (n >= min_parallel_size)
  {
    // OpenMP may grant fewer threads than we asked for.
    const std::size_t threads = omp_get_num_threads();
    const std::size_t share = (n + threads - 1) / threads;
    const std::size_t begin = std::min(share * omp_get_thread_num(), n);
    const std::size_t end = std::min(begin + share, n);

    Engine engine = engine_;
    engine.discard(begin);  // about log2(begin) steps
    for (std::size_t i = begin; i < end; ++i) out[i] = unit_uniform(engine);
  }
  engine_.discard(n);  // only the copies have moved so far
}
// [/fill]

}  // namespace host_thrust
