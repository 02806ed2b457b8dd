// Lists the rows of a shard of an array with any number of axes.
#include <algorithm>

#include "gpurand/rows.hpp"

namespace gpurand {
namespace {

using axes = std::vector<uint64_t>;

void require_inside(const axes& shape, const axes& start, const axes& part) {
  if (start.size() != shape.size() || part.size() != shape.size()) {
    throw error(errc::bad_parameter, "a shard's start and part need a number for each axis");
  }
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (start[axis] > shape[axis] || part[axis] > shape[axis] - start[axis]) {
      throw error(errc::bad_parameter,
                  "the shard passes the array's end on axis " + std::to_string(axis));
    }
  }
}

// It counts elements less one, so that it can allow all the 2^64 of a stream.
void require_last_index_at_most(uint64_t limit, const axes& shape) {
  uint64_t last = 0;
  for (const uint64_t size : shape) {
    if (size - 1 > limit || last > (limit - (size - 1)) / size) throw error(errc::index_overflow);
    last = last * size + (size - 1);
  }
}

}  // namespace

shard_rows rows_of_shard(const axes& shape, const axes& start, const axes& part) {
  require_inside(shape, start, part);
  if (std::count(part.begin(), part.end(), 0) > 0) return {};
  require_last_index_at_most(UINT64_MAX, shape);
  require_last_index_at_most(PTRDIFF_MAX / sizeof(uint64_t) - 1, part);

  // A row takes in the last axes, up to the first that is cut.
  std::size_t length = 1, outer_axes = shape.size();
  while (outer_axes > 0) {
    length *= part[--outer_axes];
    if (part[outer_axes] != shape[outer_axes]) break;
  }

  // The index of each row's first element, by Horner's rule, one axis at a time.
  axes starts{0};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const uint64_t steps = axis < outer_axes ? part[axis] : 1;
    axes next;
    next.reserve(starts.size() * steps);
    for (const uint64_t before : starts) {
      for (uint64_t i = 0; i < steps; ++i) next.push_back(before * shape[axis] + start[axis] + i);
    }
    starts = std::move(next);
  }
  return {std::move(starts), length};
}

}  // namespace gpurand
