// The rounds in x86 vectors. Each word sits in the low half of a 64-bit element: the multiply reads
// only that half and gives the whole product, so the high halves may hold anything and need no
// masking. Compilers don't find this form, and gain little over scalar code without it.
#pragma once

#include "cpu/blocks.hpp"
#include "cpu/vectors.hpp"

namespace gpurand::detail {

// Element e of vector v has the group's block number v * width + order[e].
// The high halves of x repeat y, and those of z repeat w, so these two hold the whole block.
template <class Unit>
struct block_group {
  static constexpr std::size_t size = Unit::vectors * Unit::width;
  static_assert(blocks_at_once % size == 0);

  typename Unit::vector x[Unit::vectors], y[Unit::vectors], z[Unit::vectors], w[Unit::vectors];
};

// Gives a stream's blocks from number `first` on, a group at a time. The numbers share their high
// word. So only x differs between counters, and the compiler does half of two rounds just once.
template <class Unit>
class block_source {
  using vector = typename Unit::vector;

 public:
  GPURAND_INLINE block_source(uint64_t seed, uint64_t stream, uint64_t first, const vector& order) {
    for (int round = 0; round < rounds; ++round) {
      Unit::spread(key_low_[round], round_key(key_of(seed), round).low);
      Unit::spread(key_high_[round], round_key(key_of(seed), round).high);
    }
    Unit::spread(multiplier_x_, multiplier_x);
    Unit::spread(multiplier_z_, multiplier_z);
    Unit::spread(x_, low(first));
    Unit::spread(y_, high(first));
    Unit::spread(z_, low(stream));
    Unit::spread(w_, high(stream));
    x_ += order;
  }

  GPURAND_INLINE void next(block_group<Unit>& group) {
    auto& [x, y, z, w] = group;
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Unit::vectors; ++v) {
      x[v] = x_;
      y[v] = y_;
      z[v] = z_;
      w[v] = w_;
      x_ += Unit::width;
    }
    // These products may lie in memory until the next round has used them, so rounds take turns.
    vector from_x[2][Unit::vectors];
#pragma GCC unroll 10
    for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 8
      for (std::size_t v = 0; v < Unit::vectors; ++v) {
        one_round(round, x[v], y[v], z[v], w[v], from_x[round % 2][v]);
      }
    }
  }

 private:
  GPURAND_INLINE void one_round(int round, vector& x, vector& y, vector& z, vector& w,
                                vector& from_x) const {
    const bool is_last = round == rounds - 1;
    vector from_z;
    Unit::multiply(x, multiplier_x_, from_x);
    Unit::multiply(z, multiplier_z_, from_z);
    Unit::swap_halves(from_z, x);
    // A trip through memory would keep the first two rounds' shared half inside the caller's loop.
    // The last round needs both halves of its products.
    if (round < 2 || is_last) {
      Unit::swap_halves(from_x, z);
    } else {
      Unit::move_high_halves_down(from_x, z);
    }
    if (is_last) {
      Unit::xor_low_halves_with(x, y, key_low_[round]);
      Unit::xor_low_halves_with(z, w, key_high_[round]);
    } else {
      Unit::xor_with(x, y, key_low_[round]);
      Unit::xor_with(z, w, key_high_[round]);
    }
    y = from_z;
    w = from_x;
  }

  vector key_low_[rounds], key_high_[rounds], multiplier_x_, multiplier_z_;
  vector x_, y_, z_, w_;  // the next counters
};

}  // namespace gpurand::detail
