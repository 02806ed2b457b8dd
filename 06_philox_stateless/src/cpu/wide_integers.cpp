// A 64-bit integer is the top of a whole block times the range. No vector unit multiplies numbers
// that wide, so a compiler leaves the product to scalar code. Here it is a long multiplication,
// whose digits are the block's four words, just as the rounds leave them in their vectors.
#include "cpu/wide_integers.hpp"

#include <cstring>

#if defined(__x86_64__)
#include "cpu/rounds.hpp"
#endif

namespace gpurand::detail {

#if defined(__x86_64__)
namespace {

// Adds words times `digit` to a number of four digits, and then drops the lowest digit. No step
// overflows: the product of two digits leaves just enough room for two more.
template <class Unit, class Vector>
GPURAND_INLINE void add_row(Vector (&sum)[4], const Vector (&words)[4], const Vector& digit) {
  Vector carry{};
  for (int k = 0; k < 4; ++k) {
    Vector step;
    Unit::multiply(words[k], digit, step);
    step += sum[k] + carry;
    if (k > 0) sum[k - 1] = step & 0xffffffff;
    carry = step >> 32;
  }
  sum[3] = carry;
}

template <class Unit>
GPURAND_INLINE void from_whole_blocks(position at, uint64_t lowest, uint64_t range, uint64_t* out,
                                      std::size_t n) {
  using vector = typename Unit::vector;
  vector low_digit, high_digit;
  Unit::spread(low_digit, low(range));
  Unit::spread(high_digit, high(range));
  block_source<Unit> source(at.seed, at.stream, at.index, Unit::in_order);
  for (std::size_t done = 0; done < n; done += block_group<Unit>::size) {
    block_group<Unit> group;
    source.next(group);
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Unit::vectors; ++v) {
      const vector words[] = {group.x[v], group.y[v], group.z[v], group.w[v]};
      vector values = group.z[v];  // for the range of all values, which wraps round to 0
      if (range != 0) {
        vector sum[4] = {};
        add_row<Unit>(sum, words, low_digit);
        values = sum[3];
        if (high(range) != 0) {
          add_row<Unit>(sum, words, high_digit);
          values = sum[3] << 32 | sum[2];
        }
      }
      values += lowest;
      std::memcpy(out + done + v * Unit::width, &values, sizeof values);
    }
  }
}

// The other three words add less than `range` to the last word's product. So they matter only if
// that could carry into its high half, which it does for one block in 2^32 / range. Without them
// the compiler drops much of the last rounds too. Returns whether all the values are certain.
template <class Unit>
GPURAND_INLINE bool from_last_words(position at, uint64_t lowest, uint64_t range, uint64_t* out,
                                    std::size_t n) {
  using vector = typename Unit::vector;
  vector digit, doubtful_bits{};
  Unit::spread(digit, range);
  block_source<Unit> source(at.seed, at.stream, at.index, Unit::in_order);
  for (std::size_t done = 0; done < n; done += block_group<Unit>::size) {
    block_group<Unit> group;
    source.next(group);
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Unit::vectors; ++v) {
      vector step;
      Unit::multiply(group.w[v], digit, step);
      doubtful_bits |= step ^ (step + digit);
      const vector values = (step >> 32) + lowest;
      std::memcpy(out + done + v * Unit::width, &values, sizeof values);
    }
  }
  uint64_t doubtful = 0;
  for (std::size_t e = 0; e < Unit::width; ++e) doubtful |= doubtful_bits[e];
  return high(doubtful) == 0;
}

template <class Unit>
GPURAND_INLINE void make_in(position at, uint64_t lowest, uint64_t range, uint64_t* out,
                            std::size_t n) {
  const bool is_small = range != 0 && range <= small_range;
  if (is_small && from_last_words<Unit>(at, lowest, range, out, n)) return;
  from_whole_blocks<Unit>(at, lowest, range, out, n);
}

}  // namespace

std::size_t make_wide_integers(vector_unit unit, position at, uint64_t lowest, uint64_t range,
                               uint64_t* out, std::size_t n) {
  const std::size_t whole = n - n % blocks_at_once;
  if (whole == 0 || unit == vector_unit::baseline) return 0;
  if (unit == vector_unit::avx512) {
    // One form serves every maker's CPUs, which spares compiling a second.
    run_avx512([=] { make_in<avx512_with_loads>(at, lowest, range, out, whole); });
  } else {
    run_avx2([=] { make_in<avx2>(at, lowest, range, out, whole); });
  }
  return whole;
}

#else

std::size_t make_wide_integers(vector_unit, position, uint64_t, uint64_t, uint64_t*, std::size_t) {
  return 0;
}

#endif

}  // namespace gpurand::detail
