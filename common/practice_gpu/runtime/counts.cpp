#include "counts.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "picture.hpp"
#include "practice/hooks.hpp"

namespace practice {
namespace {

struct Logged {
  Access access;
  Region* region;
};

bool is_counting = false;
const Region* chosen_array = nullptr;
std::vector<Logged> logs[max_block_threads];

bool is_logging() { return is_counting || wants_picture; }

// g++ stores float4{a, b, c, d} as four floats, where a card makes one store. They are known by
// coming from different code on one line, and by filling an aligned 8 or 16 bytes.
std::size_t parts_of_vector(const Logged* first, const Logged* end) {
  const Access& head = first->access;
  for (const std::size_t parts : {4U, 2U}) {
    const std::size_t bytes = parts * head.bytes;
    if (head.use != Use::write || (bytes != 8 && bytes != 16) || head.address % bytes != 0 ||
        first + parts > end) {
      continue;
    }
    std::size_t found = 0;
    const auto is_next_part = [&](const Logged& other) {
      const Access& part = other.access;
      return part.use == Use::write && part.bytes == head.bytes && part.site != head.site &&
             part.address == head.address + ++found * head.bytes;
    };
    if (std::all_of(first + 1, first + parts, is_next_part) &&
        on_same_line(head.site, first[parts - 1].access.site)) {
      return parts;
    }
  }
  return 1;
}

// The k-th time that each lane comes to one load or store, they do it together.
std::vector<Request> requests_of_warp(unsigned first_thread) {
  std::vector<Request> requests;
  std::map<Site, std::vector<std::size_t>> at_site;
  for (unsigned thread = first_thread; thread < first_thread + warp_lanes; ++thread) {
    std::map<Site, std::size_t> visits;
    const Logged* end = logs[thread].data() + logs[thread].size();
    for (const Logged* entry = logs[thread].data(); entry < end;) {
      const Access& access = entry->access;
      const std::size_t parts = parts_of_vector(entry, end), bytes = parts * access.bytes;
      // A card moves a larger struct, such as a generator's state, in pieces.
      const unsigned piece = bytes <= 16 ? static_cast<unsigned>(bytes) : bytes % 8 == 0 ? 8 : 4;
      std::vector<std::size_t>& known = at_site[access.site];
      for (std::size_t done = 0; done < bytes; done += piece) {
        const std::size_t visit = visits[access.site]++;
        if (visit == known.size()) {
          known.push_back(requests.size());
          requests.push_back({entry->region, access.writes(), access.site, bytes, {}});
        }
        requests[known[visit]].shares.push_back({access.address + done, piece, thread});
      }
      entry += parts;
    }
    logs[thread].clear();
  }
  return requests;
}

void add(Traffic& traffic, const Request& request) {
  ++traffic.requests;
  traffic.sectors += request.sectors();
  for (const Share& share : request.shares) traffic.bytes += share.bytes;
}

}  // namespace

Counts counted;

std::uint64_t Request::sectors() const {
  std::vector<std::uintptr_t> touched;
  for (const Share& share : shares) {
    touched.push_back(share.address / sector_bytes);
    touched.push_back((share.address + share.bytes - 1) / sector_bytes);
  }
  std::sort(touched.begin(), touched.end());
  return std::unique(touched.begin(), touched.end()) - touched.begin();
}

void count_access(Region& region, const Access& access) {
  if (!is_logging()) return;
  if (region.space == Space::shared) {
    ++counted.shared_accesses;
    counted.busiest_in_shared =
        std::max<std::uint64_t>(counted.busiest_in_shared, ++now.thread->shared_accesses);
    counted.shared_atomics += access.use == Use::atomic;
  } else if (is_counting ? region.space != Space::constant && access.use != Use::atomic
                         : access.writes()) {
    logs[now.thread->number].push_back({access, &region});
  }
}

void count_philox_block() {
  if (mode == Mode::kernel) ++counted.philox_blocks;
}

void count_block() {
  counted.threads += volume(block_size);
  for (unsigned first = 0; is_logging() && first < volume(block_size); first += warp_lanes) {
    for (const Request& request : requests_of_warp(first)) {
      add(request.is_store ? counted.stores : counted.loads, request);
      if (request.is_store && request.region == chosen_array) add(counted.stores_to_array, request);
      if (request.is_store && wants_picture) picture_store(request);
    }
  }
}

void count_launch() {
  ++counted.launches;
  if (wants_picture) picture_launch();
}

Counts count(const std::function<void()>& work, const void* array) {
  for (auto& log : logs) log.clear();
  counted = {};
  chosen_array = region_at(array);
  is_counting = true;
  const struct Stopper {
    ~Stopper() { is_counting = false; }
  } stopper;
  work();
  return counted;
}

}  // namespace practice
