// The engine for a kernel that draws many values. One Philox block becomes the state of sfc32,
// Chris Doty-Humphrey's "small fast counting" generator from PractRand, whose words take less than
// half the time of Philox's. There is still nothing to store between launches, but no way to jump.
#pragma once

#include "../distributions/fast_normal.hpp"
#include "../distributions/log_normal.hpp"
#include "../distributions/normal.hpp"
#include "../distributions/uniform.hpp"
#include "draws.hpp"

namespace gpurand {
namespace detail {

// Fills and `engine` use every counter of the seed's own key. This is "gpurandQ" in ASCII.
inline constexpr uint64_t quick_key_tweak = 0x67707572616e6451;

}  // namespace detail

// Gives at least 2^32 words before it repeats. `item` names a particle or a path, and never a
// thread, or the numbers would depend on the launch shape. Works with <random>.
class quick_engine : public detail::draws<quick_engine> {
 public:
  // Like an int, this holds nothing until you assign to it. That lets it live in shared memory.
  quick_engine() = default;

  GPURAND_INLINE constexpr quick_engine(uint64_t seed, uint64_t stream, uint64_t item)
      : quick_engine(block_at(seed ^ detail::quick_key_tweak, stream, item)) {}

  // The block becomes the state as it is, so it must be random.
  // clang-format off
  GPURAND_INLINE constexpr explicit quick_engine(block start)
      : a_(start.x), last_c_(start.y * one_ninth), c_(start.z), counter_(start.w),
        spare_double_(), spare_float_(), spare_fast_(), has_double_(), has_float_(), has_fast_() {}
  // clang-format on

  // sfc32's state is a, b, c and a counter. Its b is always 9 times the last c, so we keep that c.
  GPURAND_INLINE result_type operator()() {
    const uint32_t b = 9 * last_c_, word = sum_and_count();
    a_ = b ^ (b >> 9);
    last_c_ = c_;
    c_ = (c_ << 21 | c_ >> 11) + word;
    return word;
  }

  // An engine that starts from this block goes on with the same words. It has no spare normals.
  GPURAND_INLINE constexpr block state_block() const { return {a_, 9 * last_c_, c_, counter_}; }

  using draws::draw;

  // The same value as the general draw. Where the bounds are the constants 0 and 1, the compiler
  // keeps only the short way.
  template <class T>
  GPURAND_INLINE detail::real<T> draw(const uniform<T>& distribution) {
    const block b = take<uniform<T>::words>();
    return distribution.is_standard() ? detail::fraction<T>(detail::word_like<T>(b, 0))
                                      : distribution(b, 0);
  }

  // Normals come in pairs. The second waits, unscaled, for the next draw of its own kind.
  GPURAND_INLINE float draw(const normal<float>& distribution) {
    return half_of_pair(distribution, spare_float_, has_float_);
  }
  GPURAND_INLINE double draw(const normal<double>& distribution) {
    return half_of_pair(distribution, spare_double_, has_double_);
  }
  GPURAND_INLINE float draw(const fast_normal& distribution) {
    return half_of_pair(distribution, spare_fast_, has_fast_);
  }
  template <class T>
  GPURAND_INLINE T draw(const log_normal<T>& distribution) {
    return math::exp(draw(distribution.logarithm()));
  }

 private:
  static constexpr uint32_t one_ninth = 0x38e38e39;  // 9 times this is 1, modulo 2^32

  // a + b + counter++.
  GPURAND_INLINE uint32_t sum_and_count() {
    GPURAND_WATCH_WORD(quick_engine, counter_, a_, last_c_, c_);
    // The GPU's unit for shifts and sums limits this generator. Left alone, nvcc gives that unit
    // all of this work. Written so, half of it goes to the unit that multiplies.
    const uint32_t sum = detail::times_nine_plus(last_c_, a_ + counter_);
    detail::increment(counter_);
    return sum;
  }

  template <class Normal, class T>
  GPURAND_INLINE T half_of_pair(const Normal& distribution, T& spare, bool& has_spare) {
    has_spare = !has_spare;  // a plain toggle, which the compiler removes from a loop of draws
    if (!has_spare) return distribution.scaled(spare);
    const block b = take<Normal::words>();
    spare = Normal()(b, 1);
    return distribution.scaled(Normal()(b, 0));
  }

  uint32_t a_, last_c_, c_, counter_;
  double spare_double_;
  float spare_float_, spare_fast_;
  bool has_double_, has_float_, has_fast_;
};

}  // namespace gpurand
