#include "picture.hpp"

#include <cstdlib>
#include <fstream>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "now.hpp"

namespace practice {
namespace {

constexpr const char* data_setting = "PRACTICE_GPU_PICTURE";
constexpr std::size_t shown_bytes = 512 << 10, shown_requests = 24;

struct Stores {
  Traffic traffic;
  std::map<std::size_t, std::pair<unsigned, std::uint64_t>> writers;  // offset: size and thread
  std::vector<Request> first_requests;
  std::set<Site> sites;
  std::size_t element_bytes = 0;

  // A state is stored whole, or by several lines that each store a field.
  bool look_like_states() const { return element_bytes > 16 || sites.size() > 4; }
};

std::map<const Region*, Stores> stores_of_launch;
std::uint64_t words_before_launch = 0;
std::tuple<bool, bool, std::uint64_t> best_score;

// Each line is a name and its values, for picture.py.
void write_data(const Region& region, const Stores& stores) {
  std::ofstream file(std::getenv(data_setting));
  file << "title " << now.work_name << ", and " << region.description() << "\ntotals "
       << stores.traffic.requests << ' ' << stores.traffic.sectors << ' ' << stores.traffic.bytes
       << '\n';
  if (grid_size.y * block_size.y > 1) {
    file << "launch " << grid_size.x * block_size.x << ' ' << block_size.x << '\n';
  }
  const auto* held = static_cast<const unsigned char*>(region.pointer());
  for (const auto& [offset, writer] : stores.writers) {
    file << "written " << offset << ' ' << writer.second;
    for (unsigned i = 0; i < writer.first; ++i) file << ' ' << unsigned{held[offset + i]};
    file << '\n';
  }
  for (const Request& request : stores.first_requests) {
    file << "store";
    for (const Share& share : request.shares) {
      file << ' ' << share.address - region.start << ' ' << share.bytes;
    }
    file << '\n';
  }
}

}  // namespace

const bool wants_picture = std::getenv(data_setting) != nullptr;

void picture_store(const Request& store) {
  Stores& stores = stores_of_launch[store.region];
  stores.sites.insert(store.site);
  stores.element_bytes = store.element_bytes;
  ++stores.traffic.requests;
  stores.traffic.sectors += store.sectors();
  if (stores.first_requests.size() < shown_requests) stores.first_requests.push_back(store);
  for (const Share& share : store.shares) {
    stores.traffic.bytes += share.bytes;
    const std::size_t offset = share.address - store.region->start;
    if (offset >= store.region->bytes) continue;  // at this site, lanes stored to different arrays
    if (offset < shown_bytes || stores.writers.size() < shown_bytes / 8) {
      stores.writers[offset] = {share.bytes, now.block * volume(block_size) + share.thread};
    }
  }
}

void picture_launch() {
  const bool has_drawn = counted.words != std::exchange(words_before_launch, counted.words);
  for (const auto& [region, stores] : stores_of_launch) {
    const std::tuple score(has_drawn, !stores.look_like_states(), stores.traffic.bytes);
    if (score <= best_score || region->is_freed) continue;
    best_score = score;
    write_data(*region, stores);
  }
  stores_of_launch.clear();
}

}  // namespace practice
