// Five fills, each of which removes one kind of waste: trips for states, half-used sectors, and
// narrow stores. What remains is the four bytes of each value.
#include "threads.cuh"  // first: it lets the CPU call cuRAND's device functions too

#include <set>

#include "lab.hpp"
#include "launch.cuh"

__host__ __device__ void state_per_element(std::size_t thread, Fill fill) {
  curandState state = fill.load_state(thread);
  fill.store(thread, curand_uniform(&state));
  fill.save_state(thread, state);
}

std::size_t count_sectors(const std::vector<Access>& accesses) {
  std::set<std::uintptr_t> sectors;
  for (const Access& access : accesses) {
    const std::uintptr_t first = access.address / sector_bytes;
    const std::uintptr_t last = (access.address + access.bytes - 1) / sector_bytes;
    for (std::uintptr_t sector = first; sector <= last; ++sector) sectors.insert(sector);
  }
  return sectors.size();
}

// The state makes two trips, however many values it gives. But a warp's stores lie far apart.
__host__ __device__ void in_chunks(std::size_t thread, Fill fill) {
  const std::size_t begin = fill.n * thread / fill.threads;
  const std::size_t end = fill.n * (thread + 1) / fill.threads;
  curandState state = fill.load_state(thread);
  for (std::size_t i = begin; i < end; ++i) fill.store(i, curand_uniform(&state));
  fill.save_state(thread, state);
}

__host__ __device__ void side_by_side(std::size_t thread, Fill fill) {
  curandState state = fill.load_state(thread);
  for (std::size_t i = thread; i < fill.n; i += fill.threads) fill.store(i, curand_uniform(&state));
  fill.save_state(thread, state);
}

// Braces, unlike a function's arguments, are evaluated from left to right.
__host__ __device__ float4 draw_four(curandState& state) {
  return {curand_uniform(&state), curand_uniform(&state), curand_uniform(&state),
          curand_uniform(&state)};
}

// Elements `begin` to n - 1: whole groups of four, and then the tail of at most three.
__host__ __device__ void fill_from(std::size_t begin, std::size_t thread, Fill fill,
                                   curandState& state) {
  const std::size_t tail = fill.n - (fill.n - begin) % 4;
  for (std::size_t i = begin + 4 * thread; i < tail; i += 4 * fill.threads) {
    fill.store4(i, draw_four(state));
  }
  if (thread != 0) return;
  for (std::size_t i = tail; i < fill.n; ++i) fill.store(i, curand_uniform(&state));
}

__host__ __device__ void four_at_once(std::size_t thread, Fill fill) {
  curandState state = fill.load_state(thread);
  fill_from(0, thread, fill, state);
  fill.save_state(thread, state);
}

// Single stores bring the array up to the start of a sector, or to its end if that comes first.
__host__ __device__ void any_address(std::size_t thread, Fill fill) {
  std::size_t head = (sector_bytes - fill.address(0) % sector_bytes) % sector_bytes / sizeof(float);
  if (head > fill.n) head = fill.n;
  curandState state = fill.load_state(thread);
  if (thread == 0) {
    for (std::size_t i = 0; i < head; ++i) fill.store(i, curand_uniform(&state));
  }
  fill_from(head, thread, fill, state);
  fill.save_state(thread, state);
}

// The checker's ways in, on a GPU. Leave them as they are.
void launch_set_up(std::uint64_t seed, curandState* states, std::size_t count) {
  ladder::launch<ladder::set_up>(count, seed, states);
}

void launch_rung(int rung, Fill fill) {
  if (rung == 1) ladder::launch<state_per_element>(fill.threads, fill);
  if (rung == 2) ladder::launch<in_chunks>(fill.threads, fill);
  if (rung == 3) ladder::launch<side_by_side>(fill.threads, fill);
  if (rung == 4) ladder::launch<four_at_once>(fill.threads, fill);
  if (rung == 5) ladder::launch<any_address>(fill.threads, fill);
}
