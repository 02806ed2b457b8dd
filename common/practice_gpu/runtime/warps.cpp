// Where the threads of a warp meet: __syncwarp, the votes and the shuffles.
#include <algorithm>

#include "block.hpp"
#include "checks/format.hpp"
#include "practice/hooks.hpp"

namespace practice {
namespace {

template <class Visit>
void for_lanes(unsigned mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<unsigned>(__builtin_ctz(mask)));
}

template <class Test>
unsigned lanes_where(unsigned among, Test test) {
  unsigned found = 0;
  for_lanes(among, [&](unsigned lane) { found |= unsigned{test(lane)} << lane; });
  return found;
}

// Of all the meetings, only __syncwarp promises an order of memory accesses.
void order_accesses(Thread* lanes, unsigned group) {
  Time known[warp_lanes] = {};
  const Time time = ++now.time;
  if (group != ~0U) {
    for_lanes(group, [&](unsigned lane) {
      for (unsigned i = 0; i < warp_lanes; ++i) known[i] = std::max(known[i], lanes[lane].met[i]);
    });
  }
  for_lanes(group, [&](unsigned lane) { known[lane] = time; });
  for_lanes(group, [&](unsigned lane) { std::copy_n(known, warp_lanes, lanes[lane].met); });
}

void let_go(Thread* lanes, unsigned group, Waits reason) {
  if (reason == Waits::at_sync) order_accesses(lanes, group);
  const unsigned votes = lanes_where(group, [&](unsigned lane) { return lanes[lane].value != 0; });
  for_lanes(group, [&](unsigned lane) {
    Thread& thread = lanes[lane];
    thread.waits = Waits::no;
    if (reason == Waits::at_shuffle) {
      thread.result = (group >> thread.from_lane & 1) != 0 ? lanes[thread.from_lane].value : 0;
    } else if (reason == Waits::at_match) {
      thread.result =
          lanes_where(group, [&](unsigned i) { return lanes[i].value == thread.value; });
    } else {
      thread.result = reason == Waits::at_vote ? votes : group;
    }
  });
}

std::uint64_t meet(Waits reason, unsigned mask, std::uint64_t value, const void* caller) {
  Thread& thread = this_thread();
  thread.mask = mask;
  thread.value = value;
  if ((mask >> lane() & 1) == 0) {
    thread.site = site_of(caller);
    report_waiting(thread, Mistake::missed_shuffle,
                   course::format(" makes a call whose mask, 0x%x, leaves it out.", mask));
    abandon_launch(cudaErrorIllegalInstruction);
  }
  return wait(reason, caller);
}

}  // namespace

bool hold_meetings(Thread* lanes, unsigned count) {
  const unsigned all = ~0U >> (warp_lanes - count);
  const unsigned live =
      lanes_where(all, [&](unsigned i) { return lanes[i].waits != Waits::ended; });
  bool met = false;
  unsigned left = lanes_where(live, [&](unsigned i) {
    return lanes[i].waits >= Waits::at_sync && lanes[i].waits <= Waits::at_shuffle;
  });
  while (left != 0) {
    Thread& first = lanes[__builtin_ctz(left)];
    const unsigned group = lanes_where(left, [&](unsigned i) {
      return lanes[i].waits == first.waits && lanes[i].mask == first.mask;
    });
    left &= ~group;
    if (group != (first.mask & live)) continue;
    if (const unsigned gone = first.mask & all & ~live;
        gone != 0 && first.waits == Waits::at_shuffle) {
      report_waiting(
          first, Mistake::missed_shuffle,
          course::format(" waits at a shuffle, but lane %d of its warp has ended without "
                         "reaching it.",
                         __builtin_ctz(gone)));
    }
    let_go(lanes, group, first.waits);
    met = true;
  }
  if (met) return true;

  // __activemask answers last, so that as many lanes as possible have arrived together.
  const unsigned asking =
      lanes_where(live, [&](unsigned i) { return lanes[i].waits == Waits::for_mask; });
  if (asking == 0) return false;
  const Site site = lanes[__builtin_ctz(asking)].site;
  let_go(lanes, lanes_where(asking, [&](unsigned i) { return lanes[i].site == site; }),
         Waits::for_mask);
  return true;
}

unsigned lane() { return this_thread().number % warp_lanes; }

void sync_warp(unsigned mask) { meet(Waits::at_sync, mask, 0, __builtin_return_address(0)); }

unsigned active_mask() {
  return static_cast<unsigned>(wait(Waits::for_mask, __builtin_return_address(0)));
}

unsigned ballot(unsigned mask, bool vote) {
  return static_cast<unsigned>(meet(Waits::at_vote, mask, vote, __builtin_return_address(0)));
}

unsigned match(unsigned mask, std::uint64_t value) {
  return static_cast<unsigned>(meet(Waits::at_match, mask, value, __builtin_return_address(0)));
}

std::uint64_t shuffle(unsigned mask, std::uint64_t value, unsigned from_lane) {
  this_thread().from_lane = from_lane;
  return meet(Waits::at_shuffle, mask, value, __builtin_return_address(0));
}

}  // namespace practice
