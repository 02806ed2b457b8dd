// Counts what a launch does. A warp's loads and stores are put together as its block ends.
#pragma once

#include <cstdint>
#include <vector>

#include "practice_gpu/practice.hpp"
#include "races.hpp"

namespace practice {

extern Counts counted;

inline constexpr std::size_t sector_bytes = 32;

// One thread's share in a load or store of its warp.
struct Share {
  std::uintptr_t address;
  unsigned bytes, thread;
};

struct Request {
  Region* region;
  bool is_store;
  Site site;
  std::size_t element_bytes;
  std::vector<Share> shares;

  std::uint64_t sectors() const;
};

void count_access(Region& region, const Access& access);
void count_block();
void count_launch();

}  // namespace practice
