// All memory that a kernel may touch: allocations and variables, and who last touched each byte.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>

#include "lines.hpp"
#include "now.hpp"
#include "practice/hooks.hpp"

namespace practice {

inline constexpr std::size_t device_bytes = std::size_t{1} << 30;
inline constexpr std::size_t usual_shared_bytes = 48 << 10, most_shared_bytes = 160 << 10;

// One access. A time of 0 means that there was none.
struct Touch {
  std::uint64_t time : 34, site : site_bits, thread : 10, is_atomic : 1, is_write : 1;
};

// The latest read of a cell, and an earlier one that the latest did not wait for.
struct Reads {
  Touch latest, other;
};

// Zeroed, and free of cost until it is written.
template <class T>
using Shadow = std::unique_ptr<T[], decltype(&std::free)>;

struct Region {
  std::uintptr_t start = 0;
  std::size_t bytes = 0;
  Space space = Space::device;
  const char* name = nullptr;                     // of a variable
  Trace origin{};                                 // of an allocation
  std::size_t guard_before = 0, guard_after = 0;  // around an array that a check has named
  std::string array_name{};                       // the same array's, if it has one
  std::size_t element_bytes = 1;
  bool is_freed = false;
  Time block_start = 0;  // of the block that last used this shared variable

  // A cell is 4 bytes, until something touches less than that. Then it is 1.
  unsigned cell_shift = 2;
  Shadow<Touch> writes{nullptr, std::free};
  Shadow<Reads> reads{nullptr, std::free};

  void* pointer() const;
  bool holds(std::uintptr_t address) const { return address - start < bytes; }
  std::uintptr_t array_start() const { return start + guard_before; }
  std::size_t array_bytes() const { return bytes - guard_before - guard_after; }
  bool starts_unwritten() const;
  void prepare_shadow(std::size_t offset, std::size_t size, bool for_reads);
  std::string name_byte(std::uintptr_t address) const;  // "byte 12 of" and the description
  std::string description() const;                      // "the 400 bytes allocated at file.cu:12"
};

void* allocate(std::size_t bytes, Space space);  // null if there is no room
void release(Region& region);
Region& add_region(const volatile void* start, std::size_t bytes, Space space);
void remove_region(const Region& region);
std::size_t allocated_bytes();

// A quick test. Where it says no, the address is the host's alone.
bool may_be_device(std::uintptr_t address);
// Allocations lie far apart in one range of addresses, all of which is harmless to touch.
bool in_arena(std::uintptr_t address);

Region* region_at(std::uintptr_t address);  // freed ones too
Region* region_at(const volatile void* pointer);
// The region that a stray access was probably meant for.
Region* region_near(std::uintptr_t address);
Region& dynamic_shared_region();

// New memory holds a pattern that is a NaN, so that it is not mistaken for zeros.
void spoil(const Region& region);
bool is_spoilt(const Region& region, std::size_t offset, std::size_t bytes);

}  // namespace practice
