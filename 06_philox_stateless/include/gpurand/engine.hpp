// An open number of draws inside a kernel. The engine lives in registers, costs nothing to set
// up, and is thrown away afterwards.
#pragma once

#include "detail/draws.hpp"
#include "distributions.hpp"
#include "philox.hpp"

namespace gpurand {

// Gives 2^33 words, and then repeats. `item` names a particle or a path, and never a thread, or
// the numbers would depend on the launch shape. Works with the distributions of <random>.
class engine : public detail::draws<engine> {
 public:
  GPURAND_INLINE constexpr engine(uint64_t seed, uint64_t stream, uint32_t item)
      : seed_(seed), stream_(stream), item_(item) {}

  // A wider item would lose its top bits, and two particles could share their numbers.
  template <class Item, detail::enable_if<(sizeof(Item) > 4)> = 0>
  GPURAND_INLINE engine(uint64_t seed, uint64_t stream, Item item) = delete;

  GPURAND_INLINE constexpr result_type operator()() {
    GPURAND_WATCH_WORD(engine, 4 * uint64_t{next_block_} - unused_, item_, stream_, seed_);
    return next_word();
  }

  // Skips words, in constant time.
  GPURAND_INLINE constexpr void discard(uint64_t count) {
    const uint64_t word = 4 * uint64_t{next_block_} - unused_ + count;
    next_block_ = detail::low(word / 4);
    unused_ = 0;
    for (unsigned i = 0; i < word % 4; ++i) next_word();
  }

 private:
  GPURAND_INLINE constexpr result_type next_word() {
    if (unused_ == 0) refill();
    const result_type word = words_.x;
    words_ = {words_.y, words_.z, words_.w, 0};
    --unused_;
    return word;
  }

  GPURAND_INLINE constexpr void refill() {
    // A bulk fill's block numbers stay below 2^63, so the top bit keeps engines apart from them.
    const uint64_t number = uint64_t{next_block_++ | 0x80000000u} << 32 | item_;
    words_ = block_at(seed_, stream_, number);
    unused_ = 4;
  }

  uint64_t seed_, stream_;
  uint32_t item_, next_block_ = 0, unused_ = 0;
  block words_{};
};

// The same engine for Thrust's distributions, which want min and max as constants. Those keep
// their own faults, which docs/library.md lists, so prefer draw().
struct thrust_engine : engine {
  using engine::engine;
  static constexpr result_type min = 0, max = 0xffffffff;
};

}  // namespace gpurand
