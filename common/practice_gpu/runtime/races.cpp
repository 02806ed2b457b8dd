#include "races.hpp"

#include <cstring>
#include <optional>

#include "checks/format.hpp"
#include "findings.hpp"
#include "launch.hpp"
#include "order.hpp"

namespace practice {
namespace {

struct Suspicion {
  Region* region;
  Access access;
  Touch other;
  unsigned char before[16];
};
std::optional<Suspicion> suspicion;

const void* target_of(const Region& region, const Access& access) {
  return static_cast<const char*>(region.pointer()) + (access.address - region.start);
}

// Is the earlier access certain to be over? Those before `floor` don't count.
inline bool is_ordered(Touch earlier, Time floor) {
  const Time time = earlier.time;
  if (time < floor) return true;
  if (time < now.work_start || now.work_start == 0) return earlier_work_is_done(time);
  const ThreadFacts* me = now.thread;
  if (me == nullptr || time < me->acquired) return true;
  if (time < now.block_start) return false;
  return earlier.thread == me->number || time < now.last_barrier ||
         (earlier.thread / warp_lanes == me->number / warp_lanes &&
          time < me->met[earlier.thread % warp_lanes]);
}

std::string name_place(const Region& region, const Access& access) {
  return access.description() + " at " + region.name_byte(access.address) + ".";
}

void report_race(const Region& region, const Access& access, Touch other) {
  const bool in_this_work = now.work_start != 0 && other.time >= now.work_start;
  const Mistake mistake = now.work_start == 0             ? Mistake::race_with_host
                          : !in_this_work                 ? Mistake::race_of_cuda_streams
                          : region.space == Space::shared ? Mistake::race_in_block
                                                          : Mistake::race_on_array;
  Report* report = first_instance(mistake, &region, access.site);
  if (report == nullptr) return;
  report->line = access.line();
  report->what = name_place(region, access) + " Nothing makes it wait for ";
  if (in_this_work) {
    report->what += name_thread(block_at(other.time) * volume(block_size) + other.thread) +
                    (other.is_write ? ", which writes" : ", which reads") + " there at " +
                    line_of(static_cast<Site>(other.site)) + ".";
  } else {
    const WorkRecord& work = record_of(work_at(other.time));
    report->what += work.name + line_after(", from ", work.trace) +
                    (other.is_write ? ", which writes there" : ", which reads there") +
                    (mistake == Mistake::race_with_host ? "." : " in another CUDA stream.");
  }
}

void judge_conflict(Region& region, const Access& access, Touch other) {
  const bool in_this_launch = now.thread != nullptr && other.time >= now.work_start;
  const bool may_rewrite = access.use == Use::write && other.is_write && !other.is_atomic &&
                           access.bytes <= sizeof Suspicion::before;
  const bool may_begin_loop = access.use == Use::read && other.is_atomic;
  if (!in_this_launch || !(may_rewrite || may_begin_loop)) {
    return report_race(region, access, other);
  }
  settle_suspicion();
  suspicion = {&region, access, other, {}};
  if (may_rewrite) std::memcpy(suspicion->before, target_of(region, access), access.bytes);
}

void report_unwritten(const Region& region, const Access& access) {
  // The C library writes unseen, so the values themselves have the last word.
  if (!is_spoilt(region, access.address - region.start, access.bytes)) return;
  if (Report* report = first_instance(Mistake::unwritten, &region, access.site)) {
    report->line = access.line();
    report->what = name_place(region, access) + " Nothing has been written there.";
  }
}

// An atomic makes up for the same thread's plain read. And it must not hide a plain write, such
// as the one that sets a sum to 0, from the atomics of other threads.
void prepare_atomic(Reads& reads, Touch write, Touch me) {
  for (Touch* read : {&reads.latest, &reads.other}) {
    if (!read->is_write && read->thread == me.thread && read->time >= now.block_start) *read = {};
  }
  if (!write.is_atomic && write.time >= now.work_start) reads.other = write;
}

}  // namespace

std::string Access::line() const {
  if (site != 0) return line_of(site);
  return line_of(now.work_start != 0 ? record_of(last_work()).trace : trace_here());
}

std::string Access::description() const {
  const char* verb = use == Use::atomic ? " updates " : writes() ? " writes " : " reads ";
  return name_actor() + verb + course::format_count(bytes) + (bytes == 1 ? " byte" : " bytes");
}

void compare_and_note(Region& region, const Access& access) {
  if (suspicion) {
    if (access.use == Use::atomic && !suspicion->access.writes()) {
      if (access.address == suspicion->access.address) suspicion.reset();
    } else if (access.writes() && suspicion->access.writes()) {
      settle_suspicion();  // the earlier store has happened by now
    }
  }
  const bool is_host = now.work_start == 0, is_atomic = access.use == Use::atomic;
  const bool is_shared = region.space == Space::shared;
  // A volatile read of device memory is how one thread asks whether another is done.
  const bool is_polling = access.use == Use::volatile_read && !is_shared && now.thread != nullptr;
  const bool notes_read = !access.writes() && !is_host && !is_polling;
  const std::size_t offset = access.address - region.start;
  region.prepare_shadow(offset, access.bytes, notes_read || is_atomic);

  Touch me{};
  me.time = (is_host ? 1 : now.time) & ((Time{1} << 34) - 1);
  me.site = access.site & ((1U << site_bits) - 1);
  me.thread = (now.thread != nullptr ? now.thread->number : 0) % max_block_threads;
  me.is_atomic = is_atomic;
  me.is_write = access.writes();

  const Time floor = is_shared ? now.block_start : 1;
  Touch conflict{};
  bool was_written = false;
  const std::size_t end = (offset + access.bytes) >> region.cell_shift;
  for (std::size_t cell = offset >> region.cell_shift; cell < end; ++cell) {
    Touch& write = region.writes[cell];
    was_written |= write.time >= floor;
    const bool is_free = is_ordered(write, floor);
    if (!is_free && !is_polling && !(is_atomic && write.is_atomic)) conflict = write;
    if (notes_read) {
      Reads& reads = region.reads[cell];
      if (!is_ordered(reads.latest, floor) && is_ordered(reads.other, floor)) {
        reads.other = reads.latest;
      }
      reads.latest = me;
    }
    if (!access.writes()) continue;
    if (region.reads) {
      Reads& reads = region.reads[cell];
      if (is_atomic) prepare_atomic(reads, write, me);
      for (const Touch read : {reads.latest, reads.other}) {
        if (conflict.time == 0 && !is_ordered(read, floor)) conflict = read;
      }
    }
    // Of two atomics we keep the older, since the newer is no news to its own thread.
    if (is_free || !is_atomic || !write.is_atomic) write = me;
  }

  if (conflict.time != 0) {
    judge_conflict(region, access, conflict);
  } else if (!was_written && access.use != Use::write && now.thread != nullptr &&
             region.starts_unwritten()) {
    report_unwritten(region, access);
  }
}

void settle_suspicion() {
  if (!suspicion) return;
  const auto [region, access, other, before] = *suspicion;
  suspicion.reset();
  if (access.writes() && std::memcmp(before, target_of(*region, access), access.bytes) == 0) return;
  report_race(*region, access, other);
}

}  // namespace practice
