// What the distributions share.
//
// A distribution turns one Philox block into `per_block` values: d(block, slot) is value number
// `slot`, and the first of them needs the block's first `words` words. Constructors run in kernels
// and can't throw, so check() says whether the parameters are valid. sampler.hpp has the other
// kind of distribution.
#pragma once

#include "../philox.hpp"
#include "errc.hpp"
#include "float16.hpp"
#include "ieee.hpp"

namespace gpurand::detail {

template <class... T>
struct types {
  static constexpr unsigned count = sizeof...(T);
};

// A parameter of per_element as the host sees it: a number, or an array that may lie on a GPU.
template <class T>
struct if_known {
  bool is_known;
  T value;

  GPURAND_INLINE T value_or(T other) const { return is_known ? value : other; }
};

template <class T, unsigned PerBlock, unsigned Words = 4 / PerBlock>
struct distribution {
  using value_type = T;
  static constexpr unsigned per_block = PerBlock, words = Words;

  // To allow per_element, a distribution lists the types of its constructor's arguments. With two
  // or more it also has a static check_known, which takes an if_known for each. That says whether
  // the numbers are valid with some values in place of the arrays.
  using parameters = types<>;

  // A distribution needs no errc of its own. Its check() may return errc::bad_parameter, and then
  // this text joins the error's message, as in "a Weibull needs a shape above 0".
  static constexpr const char* limits = nullptr;

  // A constructor may run on a thread that flushes subnormals to zero, or that rounds another way.
  // If it does arithmetic, it keeps its arguments, and remake() calls it again for a fill.
  GPURAND_INLINE void remake() {}

  // Whether check() refuses only because the interval is a single point, which is then the value.
  GPURAND_INLINE bool is_point() const { return false; }

  // One that reads a caller's table calls visit(pointer, elements) with its own member, which a
  // fill checks, and may change to the table's address on the GPU.
  template <class Visit>
  GPURAND_FOR_HOST void for_each_pointer(Visit /*visit*/) {}
};

struct sampler_tag {};
template <class Distribution>
inline constexpr bool is_sampler = __is_base_of(sampler_tag, Distribution);

template <class T>
inline constexpr bool is_16_bit_float = is_same<T, float16> || is_same<T, bfloat16>;
template <class T>
inline constexpr bool is_float = is_same<T, float> || is_same<T, double> || is_16_bit_float<T>;

// Whether an array's element gets a value from these parameters, and not bad_value.
template <class Distribution>
GPURAND_INLINE bool has_values(const Distribution& distribution) {
  return distribution.check() == errc::ok || distribution.is_point();
}

// What bad parameters give where they can't be refused: NaN, or an integer with all bits set.
template <class T>
GPURAND_INLINE T bad_value() {
  if constexpr (is_16_bit_float<T>) {
    return static_cast<T>(narrow_nan);
  } else if constexpr (is_float<T>) {
    return not_a_number<T>();
  } else {
    return static_cast<T>(-1);
  }
}

template <class T, unsigned Words>
struct real_distribution : distribution<T, 16 / sizeof(T), Words> {
  static_assert(is_same<T, float> || is_same<T, double>,
                "name the type, as in uniform<float>(0, 1)");
};

// The block's i-th word of the same width as T.
template <class T>
GPURAND_INLINE constexpr word_for<T> word_like(block b, unsigned i) {
  if constexpr (sizeof(T) == 4) {
    return b.word(i);
  } else {
    return b.word64(i);
  }
}

}  // namespace gpurand::detail
