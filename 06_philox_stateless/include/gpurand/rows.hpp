// A fill whose rows each start at an index of their own. It gives any shard of a larger array, or
// the noise of chosen samples. Link gpurand::fill. This header needs no CUDA header.
#pragma once

#include "detail/std_vector.hpp"
#include "fill.hpp"

namespace gpurand {

// `count` rows of `length` elements. The `count` starts lie in the target's memory.
struct row_list {
  const uint64_t* starts;
  std::size_t count, length;
  uint64_t stride = 1;  // what each start is multiplied by
  bool has_starts = true;
  std::size_t per_slab = 0;  // 0 where the rows are not in slabs
  uint64_t slab_stride = 0;

  template <class T, detail::enable_if<detail::is_same<detail::exact_width<T>, uint64_t>> = 0>
  row_list(const T* row_starts, std::size_t row_count, std::size_t row_length,
           uint64_t row_stride = 1)
      : starts(reinterpret_cast<const uint64_t*>(row_starts)),
        count(row_count),
        length(row_length),
        stride(row_stride) {}

  // Row r starts at r * stride, as in a block of a matrix. That needs no array.
  static row_list evenly(std::size_t count, std::size_t length, uint64_t stride) {
    row_list rows(static_cast<const uint64_t*>(nullptr), count, length, stride);
    rows.has_starts = false;
    return rows;
  }

  // These rows `slabs` times over, each time `step` further on, as in a block of three axes.
  [[nodiscard]] row_list in_slabs(std::size_t slabs, uint64_t step) const {
    if (per_slab > 0) throw error(errc::bad_parameter, "these rows are in slabs already");
    if (count > 0 && slabs > SIZE_MAX / count) throw error(errc::index_overflow);
    row_list rows = *this;
    rows.count = slabs * count;
    rows.per_slab = count;
    rows.slab_stride = step;
    return rows;
  }

  GPURAND_INLINE uint64_t start(std::size_t row) const {
    uint64_t before = 0;
    if (per_slab > 0) {
      before = row / per_slab * slab_stride;
      row %= per_slab;
    }
    return before + (has_starts ? starts[row] : row) * stride;
  }
};

namespace detail {

template <class Map>  // a distribution, or a per_element of one
void compiled_fill_rows(position at, const Map& map, typename Map::value_type* out, row_list chosen,
                        target on);

}  // namespace detail

// out[r * length + j] is the value at index at.index + chosen.start(r) + j. That sum wraps round at
// 2^64 on every target, because the host can't check starts that lie on a GPU.
// The distribution may be any that fill() takes. The arrays of a per_element are indexed like out.
template <class Distribution, class T>
void fill_rows(position at, const Distribution& distribution, T* out, row_list chosen, target on) {
  using compiled = typename detail::compiled<Distribution>::type;
  using value_type = typename compiled::value_type;
  static_assert(detail::is_listed<compiled>,
                "gpurand::fill_rows is compiled only for the distributions that gpurand::fill is");
  static_assert(detail::is_same<detail::exact_width<T>, value_type>,
                "the output must have the type of the distribution's values");
  detail::memory_barrier();
  detail::compiled_fill_rows(at, reinterpret_cast<const compiled&>(distribution),
                             reinterpret_cast<value_type*>(out), chosen, on);
  detail::memory_barrier();
}

// The rows of a shard, in host memory.
struct shard_rows {
  std::vector<uint64_t> starts;
  std::size_t length = 0;
};

// The shard has the shape `part`, and begins at the coordinates `start` of an array of `shape`.
// In both, the last axis varies fastest. Its rows are as long as they can be, so a shard that is
// cut along the first axis alone is one row.
shard_rows rows_of_shard(const std::vector<uint64_t>& shape, const std::vector<uint64_t>& start,
                         const std::vector<uint64_t>& part);

}  // namespace gpurand
