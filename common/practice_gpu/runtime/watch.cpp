#include "watch.hpp"

#include "block.hpp"
#include "checks/format.hpp"
#include "counts.hpp"
#include "ending.hpp"
#include "findings.hpp"
#include "launch.hpp"
#include "order.hpp"
#include "thrust.hpp"
#include "writers.hpp"

namespace practice {
namespace {

bool fits(const Region* region, const Access& access) {
  return region != nullptr && !region->is_freed &&
         access.bytes <= region->start + region->bytes - access.address;
}

// A checker's own copies may touch the guards around its array, but a kernel may not.
bool fits_array(const Region* region, const Access& access) {
  return fits(region, access) && access.address >= region->array_start() &&
         access.address + access.bytes <= region->array_start() + region->array_bytes();
}

// g++ knows that threadIdx and blockIdx are constants, but not that these two are.
bool is_launch_size(std::uintptr_t address) {
  return address - reinterpret_cast<std::uintptr_t>(&block_size) < sizeof block_size ||
         address - reinterpret_cast<std::uintptr_t>(&grid_size) < sizeof grid_size;
}

// For an access that fits no region.
void report_stray(const Access& access) {
  const Region* at = region_at(access.address);
  const Region* region = at != nullptr ? at : region_near(access.address);
  const Mistake mistake = region == nullptr  ? Mistake::kernel_touches_host
                          : region->is_freed ? Mistake::freed
                                             : Mistake::outside;
  Report* report = first_instance(mistake, region, access.site);
  if (report == nullptr) return;
  report->line = access.line();
  report->what = access.description();
  constexpr std::uintptr_t near_null = 1 << 22;
  if (region == nullptr) {
    report->what += access.address < near_null
                        ? " through a null pointer."
                        : " of the host's memory, or through a wild pointer.";
  } else if (region->is_freed) {
    report->what += " of " + region->description() + ", which have been freed.";
  } else if (access.address < region->array_start()) {
    report->what += ", " + course::format_count(region->array_start() - access.address) +
                    " bytes before the start of " + region->description() + ".";
  } else {
    report->what += " at " + region->name_byte(access.address) + ", and so goes past the end.";
  }
}

void watch_thread(const Access& access) {
  if (access.writes()) note_writer(access);
  Region* region = region_at(access.address);
  if (!fits_array(region, access)) {
    if (!access.writes() && region == nullptr && is_read_only(access.address)) return;
    take_step();
    report_stray(access);
    if (!in_arena(access.address)) abandon_launch(cudaErrorIllegalAddress);
    return;
  }
  if (region->space == Space::table) return;
  take_step();
  if (region->space == Space::shared && region->block_start != now.block_start) use_shared(*region);
  compare_and_note(*region, access);
  count_access(*region, access);
}

void watch_host(std::uintptr_t address, std::size_t bytes, Use use, const void* caller) {
  const Lock lock;
  Region* region = region_at(address);
  if (region == nullptr ? !in_arena(address) : region->space >= Space::shared) return;
  const Access access{address, bytes, use, site_of(caller)};
  if (mode == Mode::thrust) begin_thrust_work();
  if (!fits(region, access)) {
    report_stray(access);
  } else if (mode == Mode::thrust || region->space == Space::managed ||
             region->space == Space::pinned) {
    compare_and_note(*region, access);
  } else if (Report* report = first_instance(Mistake::host_touches_device, region, access.site)) {
    report->line = access.line();
    report->what =
        access.description() + " of " + region->description() + ", which are device memory.";
  }
  publish_findings();
}

}  // namespace

void watch(const volatile void* pointer, std::size_t bytes, Use use, const void* caller) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  if (mode == Mode::kernel) {
    if (!is_private(address) && !is_launch_size(address))
      watch_thread({address, bytes, use, site_of(caller)});
  } else if (may_be_device(address) && mode != Mode::unwatched) {
    watch_host(address, bytes, use, caller);
  }
}

bool is_valid_range(const char* call, const void* pointer, std::size_t bytes, Use use,
                    bool needs_device) {
  const Access access{reinterpret_cast<std::uintptr_t>(pointer), bytes, use, 0};
  const Region* region = region_at(pointer);
  if (fits(region, access)) return true;
  if (region == nullptr && !in_arena(access.address)) {
    if (!needs_device && pointer != nullptr) return true;
    report_call(call, Mistake::bad_pointer,
                std::string(access.writes() ? "Its destination" : "Its source") +
                    (pointer == nullptr ? " is a null pointer."
                                        : " should be device memory, but is the host's."));
    return false;
  }
  now.work_name = kept_name(call);
  report_stray(access);
  end_work();
  return false;
}

void watch_range(const void* pointer, std::size_t bytes, Use use) {
  const Access access{reinterpret_cast<std::uintptr_t>(pointer), bytes, use, 0};
  Region* region = region_at(pointer);
  if (fits(region, access)) compare_and_note(*region, access);
}

void report_call(const char* call, Mistake mistake, const std::string& what) {
  now.work_name = kept_name(call);
  if (Report* report = first_instance(mistake)) {
    report->line = line_of(trace_here());
    report->what = what;
  }
  end_work();
}

}  // namespace practice
