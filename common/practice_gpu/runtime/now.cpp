#include "now.hpp"

#include <mutex>
#include <set>

#include "checks/format.hpp"

namespace practice {
namespace {

std::recursive_mutex turn;

std::string name_index(dim3 size, std::uint64_t number) {
  const uint3 index = index_in(size, number);
  if (size.z > 1) return course::format("(%u, %u, %u)", index.x, index.y, index.z);
  if (size.y > 1) return course::format("(%u, %u)", index.x, index.y);
  return std::to_string(index.x);
}

}  // namespace

Lock::Lock() { turn.lock(); }
Lock::~Lock() { turn.unlock(); }

__thread Mode mode = Mode::host;
Now now;
uint3 thread_index, block_index;
dim3 block_size, grid_size;
extern const int warp_size asm("warpSize");
const int warp_size = warp_lanes;

uint3 index_in(dim3 size, std::uint64_t number) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

std::uint64_t thread_in_grid() {
  return now.thread != nullptr ? now.block * volume(block_size) + now.thread->number : 0;
}

std::string name_thread(std::uint64_t in_grid) {
  const std::uint64_t threads = volume(block_size);
  return "thread " + name_index(block_size, in_grid % threads) + " of block " +
         name_index(grid_size, in_grid / threads);
}

std::string name_actor() {
  if (now.thread != nullptr) return "T" + name_thread(thread_in_grid()).substr(1);
  return now.work_start == 0 ? "The host" : now.work_name;
}

const char* kept_name(const std::string& name) {
  static std::set<std::string> names;
  return names.insert(name).first->c_str();
}

}  // namespace practice
