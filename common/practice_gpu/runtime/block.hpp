// Runs the threads of one block. Each runs until it ends or waits, and then the next has its turn.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <string>

#include "fiber.hpp"
#include "lines.hpp"
#include "mistakes.hpp"
#include "now.hpp"

namespace practice {

enum class Waits {
  no,
  for_turn,
  at_barrier,
  at_sync,
  at_vote,
  at_match,
  at_shuffle,
  for_mask,
  ended
};

struct Thread : ThreadFacts {
  uint3 index;
  Fiber* fiber;
  Waits waits;
  unsigned spins;

  // What it brings to a barrier or to a meeting of its warp, and what it takes away.
  unsigned mask, from_lane;
  std::uint64_t value, result;
  const char* file;
  int line;
  Site site;
};

// Returns the status of a launch that has to end here. An exception of a thread's passes through.
cudaError_t run_block(void (*run)(const void*), const void* arguments);

// The rest is for the running thread.
Thread& this_thread();
std::uint64_t wait(Waits reason, const void* caller);  // returns the result
// Now and then lets the others run, in case this thread is in a loop that waits for one of them.
void spin();
[[noreturn]] void abandon_launch(cudaError_t status);

// Lets go of one warp's threads whose meeting is complete. Returns whether there were any.
bool hold_meetings(Thread* lanes, unsigned count);

// A finding at the place where this thread waits. `what` follows the name of the thread.
void report_waiting(Thread& thread, Mistake mistake, const std::string& what);

}  // namespace practice
