// Every call that translated code makes into the practice GPU, apart from CUDA's own.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>

namespace practice {

// What stands between <<< and >>>.
struct Shape {
  dim3 grid, block;
  std::size_t shared_bytes;
  cudaStream_t cuda_stream;
};

// Each thread calls run(arguments). As on a card, the arguments are copied byte for byte.
cudaError_t launch(const char* kernel, const Shape& shape, const void* arguments, std::size_t bytes,
                   void (*run)(const void*));
bool in_device_code();
void require_launch_bounds(unsigned threads, unsigned blocks = 0, unsigned clusters = 0);
[[noreturn]] void trap();
std::uint64_t ticks();

enum class Space { device, managed, pinned, constant, shared, table };
int declare(const volatile void* variable, std::size_t bytes, const char* name, Space space);
bool is_in(const void* pointer, Space space);
bool is_local(const void* pointer);
extern char dynamic_shared[];

// Waits for the block, and returns how many of its threads passed true.
unsigned barrier(bool vote, const char* file, int line);

void sync_warp(unsigned mask);
unsigned active_mask();
unsigned ballot(unsigned mask, bool vote);
unsigned match(unsigned mask, std::uint64_t value);
std::uint64_t shuffle(unsigned mask, std::uint64_t value, unsigned from_lane);
unsigned lane();

void begin_atomic(const volatile void* address, std::size_t bytes, const void* caller);
void fence();

enum class Generator { xorwow, mrg32k3a, philox, mtgp32, jumping_engine, engine, quick_engine };
// A word is named by the state that gave it. Of several words, each adds 1 to `a`.
void drew(Generator generator, std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d,
          unsigned words);
void set_up(Generator generator, std::uint64_t seed, std::uint64_t subsequence,
            std::uint64_t offset);
void count_philox_block();
struct XorwowWords {
  unsigned v[5];
};
XorwowWords jump(XorwowWords words, const unsigned* matrix);

// Between these two, Thrust's own loops may touch device memory from the host.
void enter_thrust(const char* algorithm, cudaStream_t cuda_stream, bool on_device, bool waits);
void leave_thrust();
// Runs a loop as a kernel if the user's algorithm is a plain loop, and otherwise returns false.
bool launch_for_thrust(std::size_t threads, const void* arguments, std::size_t bytes,
                       void (*run)(const void*));

}  // namespace practice
