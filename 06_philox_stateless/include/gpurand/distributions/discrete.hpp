// A choice among items with given weights, by Walker's alias method: "An efficient method for
// generating discrete random variables with general distributions" (1977). The items' shares are
// poured into equal buckets, so that a bucket holds part of its own item and part of one other,
// its alias. A word's low bits pick the bucket, and its high bits pick one of the two.
//
// The number of buckets is a power of two, so a threshold and an alias share one integer in the
// same way, and nothing is rounded after the table is built. tables.hpp builds it.
#pragma once

#include "../detail/distribution.hpp"

namespace gpurand {

// The table is the caller's, and must lie where the values are computed. It has an entry for each
// bucket, and then the value of item 0. A value takes a word as wide as T.
template <class T = uint32_t>
class discrete : public detail::distribution<T, 16 / sizeof(T)> {
  static_assert(detail::is_same<T, uint32_t> || detail::is_same<detail::exact_width<T>, int64_t>,
                "a discrete distribution gives uint32_t or int64_t");

 public:
  static constexpr uint64_t max_buckets = uint64_t{1} << 31;

  GPURAND_INLINE constexpr discrete(const T* table, uint64_t table_size)
      : table_(table), buckets_(is_size(table_size - 1) ? detail::low(table_size - 1) : 0) {}

  [[nodiscard]] GPURAND_INLINE constexpr errc check() const {
    return buckets_ > 0 ? errc::ok : errc::bad_table;
  }

  GPURAND_INLINE constexpr T operator()(block b, unsigned slot) const {
    using word_type = detail::word_for<T>;
    if (buckets_ == 0) return static_cast<T>(-1);
    const uint32_t low_bits = buckets_ - 1;
    const word_type word = detail::word_like<T>(b, slot);
    const auto entry = static_cast<word_type>(table_[word & low_bits]);
    const word_type item = ((word | low_bits) < entry ? word : entry) & low_bits;
    return static_cast<T>(item + static_cast<word_type>(table_[buckets_]));
  }

  template <class Visit>
  GPURAND_FOR_HOST void for_each_pointer(Visit visit) {
    visit(table_, uint64_t{buckets_} + 1);
  }

 private:
  GPURAND_INLINE static constexpr bool is_size(uint64_t buckets) {
    return buckets <= max_buckets && (buckets & (buckets - 1)) == 0;
  }

  const T* table_;
  uint32_t buckets_;
};

}  // namespace gpurand
