// The rows of a shard of an array.
#include "gpurand/rows.hpp"
#include "tables/shared.hpp"

using gpurand::errc;
using gpurand::rows_of_shard;
using gpurand::shard_rows;

namespace {

using Numbers = std::vector<std::uint64_t>;

constexpr std::uint64_t two_to_32 = std::uint64_t{1} << 32;

// The reference goes through the whole array, and keeps what lies inside.
Numbers indices_inside(const Numbers& shape, const Numbers& start, const Numbers& part) {
  std::uint64_t size = 1;
  for (const std::uint64_t extent : shape) size *= extent;
  Numbers indices;
  for (std::uint64_t index = 0; index < size; ++index) {
    bool is_inside = true;
    std::uint64_t rest = index;
    for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
      const std::uint64_t place = rest % shape[axis];
      is_inside = is_inside && place >= start[axis] && place < start[axis] + part[axis];
    }
    if (is_inside) indices.push_back(index);
  }
  return indices;
}

errc outcome(const Numbers& shape, const Numbers& start, const Numbers& part) {
  return refusal([&] { rows_of_shard(shape, start, part); });
}

}  // namespace

TEST_CASE("a shard's rows cover its elements in order, with any number of axes") {
  for (unsigned trial = 0; trial < 2000; ++trial) {
    Numbers shape, start, part;
    for (unsigned axis = 0; axis < trial % 5; ++axis) {
      const gpurand::block random = gpurand::block_at(1, trial, axis);
      const bool is_cut = random.w % 2 == 0;
      shape.push_back(1 + random.x % 5);
      start.push_back(is_cut ? random.y % shape.back() : 0);
      part.push_back(is_cut ? random.z % (shape.back() - start.back() + 1) : shape.back());
    }
    const shard_rows shard = rows_of_shard(shape, start, part);
    Numbers indices;
    for (const std::uint64_t first : shard.starts) {
      for (std::size_t j = 0; j < shard.length; ++j) indices.push_back(first + j);
    }
    CAPTURE(trial);
    CHECK(indices == indices_inside(shape, start, part));
  }
}

TEST_CASE("a shard's rows are as long as they can be") {
  const shard_rows slab = rows_of_shard({4, 5, 6}, {1, 0, 0}, {2, 5, 6});
  CHECK(slab.starts == Numbers{30});
  CHECK(slab.length == 60);
  const shard_rows pencil = rows_of_shard({4, 5, 6}, {1, 2, 0}, {2, 3, 6});
  CHECK(pencil.starts == Numbers{42, 72});
  CHECK(pencil.length == 18);
}

TEST_CASE("the page's shard equals that part of the whole array") {
  const gpurand::position at{1234};
  // [example]
  const gpurand::shard_rows shard = gpurand::rows_of_shard({4, 10}, {1, 6}, {2, 3});
  float part[2 * 3], whole[4 * 10];
  gpurand::fill_rows(at, gpurand::normal<float>(), part,
                     {shard.starts.data(), shard.starts.size(), shard.length}, gpurand::cpu());
  gpurand::fill(at, gpurand::normal<float>(), whole, 4 * 10, gpurand::cpu());
  // [/example]
  CHECK(shard.starts == Numbers{16, 26});
  CHECK(std::vector(part, part + 6) ==
        std::vector{whole[16], whole[17], whole[18], whole[26], whole[27], whole[28]});
}

TEST_CASE("an array may have 2^64 elements, and no more") {
  const std::uint64_t last = two_to_32 - 1;
  CHECK(rows_of_shard({two_to_32, two_to_32}, {last, last}, {1, 1}).starts == Numbers{UINT64_MAX});
  CHECK(outcome({two_to_32, two_to_32 + 1}, {0, 0}, {1, 1}) == errc::index_overflow);
  CHECK(outcome({two_to_32, two_to_32}, {0, 0}, {two_to_32, two_to_32}) == errc::index_overflow);
}

TEST_CASE("a shard that is not inside its array is refused") {
  CHECK(outcome({4, 5}, {0}, {1, 1}) == errc::bad_parameter);
  CHECK(outcome({4, 5}, {0, 0}, {1}) == errc::bad_parameter);
  CHECK(outcome({4, 5}, {5, 0}, {0, 1}) == errc::bad_parameter);
  CHECK(outcome({4, 5}, {2, 0}, {UINT64_MAX, 1}) == errc::bad_parameter);
  CHECK_THROWS_WITH(rows_of_shard({4, 5}, {0, 3}, {1, 3}),
                    "a parameter is out of range: the shard passes the array's end on axis 1");
  CHECK(rows_of_shard({4, 0}, {4, 0}, {0, 0}).starts.empty());
}
