#include "writers.hpp"

#include <algorithm>

#include "now.hpp"
#include "practice_gpu/practice.hpp"

namespace practice {
namespace {

struct WatchedArray {
  std::uintptr_t start;
  std::size_t element_bytes;
  std::vector<Writer> writers;
};

WatchedArray* watched_array = nullptr;

}  // namespace

void note_writer(const Access& access) {
  if (watched_array == nullptr || access.address < watched_array->start) return;
  auto& [start, element_bytes, all] = *watched_array;
  const std::uint64_t me = thread_in_grid();
  const std::size_t offset = access.address - start;
  const std::size_t end = std::min(all.size(), (offset + access.bytes - 1) / element_bytes + 1);
  for (std::size_t i = offset / element_bytes; i < end; ++i) {
    auto& [first, second, has_more] = all[i];
    if (first == nobody) first = me;
    if (second == nobody && me != first) second = me;
    has_more |= me != first && me != second;
  }
}

std::vector<Writer> writers(const std::function<void()>& work, const void* array,
                            std::size_t element_bytes, std::size_t elements) {
  WatchedArray watched{reinterpret_cast<std::uintptr_t>(array), element_bytes,
                       std::vector<Writer>(elements)};
  watched_array = &watched;
  const struct Stopper {
    ~Stopper() { watched_array = nullptr; }
  } stopper;
  work();
  return watched.writers;
}

}  // namespace practice
