// Compares each access with the last ones to the same bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "lines.hpp"
#include "memory.hpp"

namespace practice {

enum class Use { read, volatile_read, write, atomic };

struct Access {
  std::uintptr_t address;
  std::size_t bytes;
  Use use;
  Site site;  // 0 for a call of CUDA's

  bool writes() const { return use >= Use::write; }
  std::string line() const;
  // "Thread 5 of block 2 reads 4 bytes"
  std::string description() const;
};

// Finds races and reads of unwritten memory, and notes the access. It lies inside the region.
void compare_and_note(Region& region, const Access& access);

// Two apparent races are harmless, which shows only in what the thread does next. One is a write of
// the value that is already there. The other is the read that begins an atomicCAS loop. This
// reports one that is still in doubt, so call it before the thread waits or ends.
void settle_suspicion();

}  // namespace practice
