#include "memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <iterator>
#include <map>

#include "checks/format.hpp"
#include "ending.hpp"
#include "order.hpp"

namespace practice {

// With room behind it, so that an access past the end lands in no other variable.
alignas(1024) char dynamic_shared[2 * most_shared_bytes];

namespace {

constexpr std::size_t arena_bytes = std::size_t{64} << 30;  // of addresses, not of memory
constexpr std::size_t page = 64 << 10, least_gap = 4 * page;
constexpr unsigned char spoilt[4] = {0xdb, 0xdb, 0xf7, 0x7f};

std::map<std::uintptr_t, Region> regions;
Region* recently_used[256];
std::size_t in_use = 0;

// Other host threads read these without the lock.
struct Range {
  std::atomic<std::uintptr_t> low{UINTPTR_MAX}, high{0};

  bool holds(std::uintptr_t address) const { return address >= low && address < high; }
  void include(std::uintptr_t start, std::size_t bytes) {
    low = std::min<std::uintptr_t>(low, start);
    high = std::max<std::uintptr_t>(high, start + bytes);
  }
};
Range arena, variables, registered;

std::uintptr_t whole_pages(std::uintptr_t bytes) { return (bytes + page - 1) / page * page; }

void map_arena() {
  void* start = mmap(nullptr, arena_bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) stop("it could not reserve 64 GB of addresses. Is ulimit -v set?");
  arena.include(reinterpret_cast<std::uintptr_t>(start), arena_bytes);
}

// Goes round the arena, so that an address stays freed for as long as possible.
std::uintptr_t find_room(std::size_t bytes) {
  static std::uintptr_t next = 0;
  const std::size_t gap = whole_pages(std::max(bytes, least_gap));
  for (int laps = 0; laps < 3;) {
    if (!arena.holds(next) || next + bytes + 2 * gap + page > arena.high) {
      next = whole_pages(arena.low);
      ++laps;
    }
    const auto found = regions.lower_bound(next);
    if (found == regions.end() || found->first >= next + bytes + 2 * gap) {
      const std::uintptr_t start = next + gap;
      next = whole_pages(start + bytes + gap);
      return start;
    }
    if (found->second.is_freed) {
      remove_region(found->second);
    } else {
      next = whole_pages(found->first + found->second.bytes);
    }
  }
  stop("it has no addresses left for one more allocation. Make fewer and larger ones.");
}

template <class T>
Shadow<T> new_shadow(std::size_t cells) {
  Shadow<T> shadow(static_cast<T*>(std::calloc(cells + 4, sizeof(T))), std::free);
  if (!shadow) stop("this machine has no memory left for watching. Make the arrays smaller.");
  return shadow;
}

template <class T>
void split_cells(Shadow<T>& shadow, std::size_t bytes) {
  if (!shadow) return;
  Shadow<T> finer = new_shadow<T>(bytes);
  for (std::size_t byte = 0; byte < bytes; ++byte) finer[byte] = shadow[byte / 4];
  shadow = std::move(finer);
}

}  // namespace

// NOLINTNEXTLINE(performance-no-int-to-ptr)
void* Region::pointer() const { return reinterpret_cast<void*>(start); }

bool Region::starts_unwritten() const {
  return space == Space::shared || (name == nullptr && space != Space::pinned);
}

void Region::prepare_shadow(std::size_t offset, std::size_t size, bool for_reads) {
  if (cell_shift != 0 && (offset | size) % 4 != 0) {
    split_cells(writes, bytes);
    split_cells(reads, bytes);
    cell_shift = 0;
  }
  if (!writes) writes = new_shadow<Touch>(bytes >> cell_shift);
  if (for_reads && !reads) reads = new_shadow<Reads>(bytes >> cell_shift);
}

std::string Region::name_byte(std::uintptr_t address) const {
  const std::uintptr_t first = array_start();
  if (!array_name.empty() && address >= first) {
    return array_name + "[" + std::to_string((address - first) / element_bytes) + "]";
  }
  return (address < first ? "byte -" + course::format_count(first - address)
                          : "byte " + course::format_count(address - first)) +
         " of " + description();
}

std::string Region::description() const {
  const std::string size = course::format_count(array_bytes()) + " bytes";
  if (!array_name.empty()) return "the " + size + " of the array '" + array_name + "'";
  if (guard_before > 0) return "the check's array of " + size;
  if (this == &dynamic_shared_region()) return "the " + size + " of dynamic shared memory";
  if (name == nullptr) return "the " + size + " allocated" + line_after(" at ", origin);
  return "the " + size + " of " +
         (space == Space::shared ? "the shared variable '" + std::string(name) + "'" : name);
}

void* allocate(std::size_t bytes, Space space) {
  if (bytes > device_bytes - in_use) return nullptr;
  if (arena.high == 0) map_arena();
  const std::uintptr_t start = find_room(bytes);
  Region& region = regions[start] = {start, bytes, space, nullptr, trace_here()};
  in_use += bytes;
  if (region.starts_unwritten()) spoil(region);
  return region.pointer();
}

void release(Region& region) {
  in_use -= region.bytes;
  madvise(region.pointer(), whole_pages(region.bytes), MADV_DONTNEED);
  region.is_freed = true;
  region.writes.reset();
  region.reads.reset();
}

Region& add_region(const volatile void* start, std::size_t bytes, Space space) {
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  if (space == Space::pinned) {
    registered.include(address, bytes);
  } else if (space != Space::shared && space != Space::table) {
    variables.include(address, bytes);
  }
  return regions[address] = {address, bytes, space};
}

void remove_region(const Region& region) {
  std::fill(std::begin(recently_used), std::end(recently_used), nullptr);
  regions.erase(std::uintptr_t{region.start});
}

std::size_t allocated_bytes() { return in_use; }

bool in_arena(std::uintptr_t address) { return arena.holds(address); }

bool may_be_device(std::uintptr_t address) {
  return arena.holds(address) || variables.holds(address) || registered.holds(address);
}

Region* region_at(std::uintptr_t address) {
  Region*& recent = recently_used[address / page % std::size(recently_used)];
  if (recent != nullptr && recent->holds(address)) return recent;
  const auto after = regions.upper_bound(address);
  if (after == regions.begin() || !std::prev(after)->second.holds(address)) return nullptr;
  return recent = &std::prev(after)->second;
}

Region* region_at(const volatile void* pointer) {
  return region_at(reinterpret_cast<std::uintptr_t>(pointer));
}

Region* region_near(std::uintptr_t address) {
  Region* nearest = nullptr;
  std::size_t least = in_arena(address) ? SIZE_MAX : page;
  for (auto& [start, region] : regions) {
    const std::size_t distance = address < start ? start - address : address - start - region.bytes;
    if (distance < least && region.space != Space::table) nearest = &region, least = distance;
  }
  return nearest;
}

Region& dynamic_shared_region() {
  static Region& region = add_region(dynamic_shared, 0, Space::shared);
  return region;
}

void spoil(const Region& region) {
  auto* bytes = static_cast<unsigned char*>(region.pointer());
  std::size_t done = std::min(region.bytes, sizeof spoilt);
  std::copy_n(spoilt, done, bytes);
  for (; done < region.bytes; done *= 2) {
    std::copy_n(bytes, std::min(done, region.bytes - done), bytes + done);
  }
}

bool is_spoilt(const Region& region, std::size_t offset, std::size_t bytes) {
  const auto* held = static_cast<const unsigned char*>(region.pointer());
  for (std::size_t i = offset; i < offset + bytes; ++i) {
    if (held[i] != spoilt[i % 4]) return false;
  }
  return true;
}

int declare(const volatile void* variable, std::size_t bytes, const char* name, Space space) {
  const Lock lock;
  if (region_at(variable) == nullptr) add_region(variable, bytes, space).name = name;
  return 0;
}

bool is_in(const void* pointer, Space space) {
  const Region* region = region_at(pointer);
  return region != nullptr && region->space == space;
}

void name_array(const void* start, std::size_t bytes, const std::string& name,
                std::size_t element_bytes) {
  const Lock lock;
  Region* region = region_at(start);
  if (region == nullptr) return;
  region->guard_before = reinterpret_cast<std::uintptr_t>(start) - region->start;
  region->guard_after = region->bytes - region->guard_before - bytes;
  region->array_name = name;
  region->element_bytes = element_bytes;
}

Work last_writer(const void* device_address) {
  const Lock lock;
  const Region* region = region_at(device_address);
  if (region == nullptr || !region->writes) return 0;
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(device_address) - region->start;
  return work_at(region->writes[offset >> region->cell_shift].time);
}

}  // namespace practice
