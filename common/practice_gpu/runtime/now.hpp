// What the practice GPU is doing at this moment. It runs one thread of one kernel at a time, on the
// host thread that launched it.
#pragma once

#include <vector_types.h>

#include <cstdint>
#include <string>

namespace practice {

// Held through every call of CUDA's, so host threads take turns. It may be taken again.
struct Lock {
  Lock();
  ~Lock();
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
};

// Whose loads and stores are these?
enum class Mode : std::uint8_t { host, kernel, thrust, unwatched };
[[gnu::tls_model("initial-exec")]] extern __thread Mode mode;

// Time is a counter. It ticks as a piece of work or a block begins, and wherever threads meet.
using Time = std::uint64_t;

inline constexpr unsigned warp_lanes = 32, max_block_threads = 1024;

// What one thread of the running block knows.
struct ThreadFacts {
  unsigned number;       // in its block
  Time met[warp_lanes];  // what each lane of its warp did before this time, it has waited for
  Time acquired;         // the same for all threads, through a fence
  std::uint32_t words_drawn, shared_accesses;
  bool has_set_up;  // it called curand_init
  std::uint64_t seed, subsequence;
};

struct Now {
  Time time = 1;
  Time work_start = 0, block_start = 0, last_barrier = 0, last_fence = 0;
  const char* work_name = "host code";  // equal names are the same pointer
  std::uint64_t block = 0;
  ThreadFacts* thread = nullptr;  // null outside a kernel
};
extern Now now;

// CUDA's built-in variables. Kernels see them as constants, under their usual names.
extern uint3 thread_index asm("threadIdx");
extern uint3 block_index asm("blockIdx");
extern dim3 block_size asm("blockDim");
extern dim3 grid_size asm("gridDim");

inline std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }
uint3 index_in(dim3 size, std::uint64_t number);
std::uint64_t thread_in_grid();

// Of the running launch: "thread 5 of block 2", or "thread (5, 1) of block (2, 0)".
std::string name_thread(std::uint64_t in_grid);
// "Thread 5 of block 2", "The host" or the work's name, to begin a sentence.
std::string name_actor();

const char* kept_name(const std::string& name);

}  // namespace practice
