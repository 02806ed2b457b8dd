// Photons through a slab. Random numbers belong to a photon and never to a thread, and sums are
// kept in integers. So the result is the same for any threads, in any order, on any machines.
#include <cmath>

#include "lab.hpp"
#include "threads.cuh"

// u can be 0, but 1 - u can't.
__host__ __device__ float free_path(float u) { return -logf(1 - u); }

// Over a sphere the cosine is uniform, and the angle is not.
__host__ __device__ float new_direction(float u) { return 2 * u - 1; }

__host__ __device__ Fate follow(Slab slab, gpurand::engine& random) {
  float depth = 0, mu = 1;
  while (true) {
    depth += mu * free_path(uniform(random));
    // A photon that has left meets nothing, so these two come before the collision.
    if (depth < 0) return {End::reflected, depth};
    if (depth > slab.thickness) return {End::transmitted, depth};
    if (uniform(random) >= slab.albedo) return {End::absorbed, depth};
    mu = new_direction(uniform(random));
  }
}

// The engine's item is the photon's number in the whole experiment.
__host__ __device__ Fate fate_of(Run run, std::size_t i) {
  gpurand::engine random(run.seed, run.stream, static_cast<std::uint32_t>(run.first + i));
  return follow(run.slab, random);
}

__host__ __device__ void trace_photons(std::size_t thread, std::size_t threads, Run run,
                                       Fate* fates) {
  for (std::size_t i = thread; i < run.count; i += threads) fates[i] = fate_of(run, i);
}

__host__ __device__ void record(Fate fate, Slab slab, Tally* tally) {
  if (fate.end == End::reflected) {
    tally->reflected.add(1);
  } else if (fate.end == End::transmitted) {
    tally->transmitted.add(1);
  } else {
    const int layer = static_cast<int>(fate.depth / slab.thickness * layers);
    tally->absorbed[layer < layers ? layer : layers - 1].add(1);
    // Rounded for each photon. Rounding a thread's sum would depend on which photons it had.
    tally->depth_ticks.add(llround(fate.depth * ticks_per_length));
  }
}

__host__ __device__ void tally_photons(std::size_t thread, std::size_t threads, Run run,
                                       Tally* tally) {
  for (std::size_t i = thread; i < run.count; i += threads)
    record(fate_of(run, i), run.slab, tally);
}

// Each part ends where the next begins, so no photon is lost or followed twice.
Run part_of(Run whole, std::uint32_t part, std::uint32_t parts) {
  const std::uint64_t count = whole.count;  // the products need 64 bits
  const std::uint64_t begin = count * part / parts, end = count * (part + 1) / parts;
  Run share = whole;
  share.first = static_cast<std::uint32_t>(whole.first + begin);
  share.count = static_cast<std::uint32_t>(end - begin);
  return share;
}

// The checker's ways in. Leave them as they are.
void launch_trace(std::size_t threads, Run run, Fate* fates) {
  course::run_threads<trace_photons>(threads, threads, run, fates);
}

void launch_tally(std::size_t threads, Run run, Tally* tally) {
  course::run_threads<tally_photons>(threads, threads, run, tally);
}
