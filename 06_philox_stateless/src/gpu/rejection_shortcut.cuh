// A shortcut for the transformed rejection of counts.hpp. It makes the same tries, but in floats,
// and with the weights from a table. Wherever a float's error could change the candidate or the
// verdict, the try is repeated in doubles.
#pragma once

#include "gpu/shortcut.cuh"

namespace gpurand::detail {

// Within 2^-23 of 1 / x. Both / and __fdividef add instructions for a subnormal x.
__device__ inline float rough_reciprocal(float x) {
#if GPURAND_PTX
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return 1 / x;
#endif
}

template <class Law>
class rejection_shortcut {
 public:
  using entry_type = float;
  static constexpr unsigned capacity = 4096;  // enough for a standard deviation of 320
  static constexpr bool rejects_often = true;

  // The table reaches more than 6 deviations to each side, since b is about 2.5 of them.
  rejection_shortcut(const Law& law, const hat& h) : law_(law), hat_(h) {
    const double reach = ::ceil(2.5 * h.b) + 8, first = ::floor(h.c) - reach;
    first_ = static_cast<int64_t>(first);
    size_ = static_cast<unsigned>(2 * reach) + 1;
    last_cell_ = static_cast<float>(2 * reach);
    centre_ = static_cast<float>(h.c - first - 0.5);
    // The roundings in try_once() move a candidate by less than 12 * 2^-24 of the reach in all.
    sure_distance_ = static_cast<float>(0.5 - 0x1p-20 * reach);
  }

  // As measured on an H200.
  bool repays(std::size_t n) const { return size_ <= capacity && n / 1024 > size_ + 64; }

  GPURAND_INLINE unsigned size() const { return size_; }

  __device__ float entry(unsigned cell) const {
    const auto k = static_cast<double>(first_ + cell);
    return k < 0 || k > hat_.last ? 0 : math::exp(law_.log_weight(k));
  }

  template <class Engine>
  __device__ uint32_t try_once(Engine& random, const float* weights) const {
    constexpr float rounder = 0x1p23f;  // a sum with this is rounded to an integer, in its low bits
    constexpr float doubt = 0x1p-18f;   // four times the greatest relative error of the slope
    const block words{random(), random(), random(), 0};
    const uint32_t top = words.y;
    const float u = fma(static_cast<float>(top), 0x1p-32f, -0.5f);
    const float v = open_uniform<float>()(words, 2);
    // From the word, because 1/2 - |u| would lose the digits of a u near either end.
    const float inverse = rough_reciprocal(static_cast<float>(top < ~top ? top : ~top) * 0x1p-32f);

    // A candidate beyond the table takes the outermost cell. That cell's weight is too large for
    // it, so the weight can prove a rejection, but nothing else.
    const float place = fma(fma(2 * hat_.a, inverse, hat_.b), u, centre_);
    const float inside = fminf(fmaxf(place, 0), last_cell_), rounded = inside + rounder;
    const uint32_t cell = bits_of(rounded) - bits_of(rounder);
    const float slope = fma(inverse * inverse, hat_.a, hat_.b), drawn = v * hat_.height;
    const float room = fma(slope, weights[cell], -drawn);

    // These use & and |, since branches would cost more. A NaN is never sure.
    const bool is_accepted = room > 0;
    const bool is_in_table = cell - 1 < size_ - 2;  // it wraps round for cell 0
    const bool is_outside_squeeze = (v > hat_.v_r) | (inverse > 1 / (0.5f - 0.4301f));
    const bool is_cell_sure = fabsf(inside - (rounded - rounder)) < sure_distance_;
    const bool is_room_sure = fabsf(room) > doubt * drawn;
    const bool is_sure = is_cell_sure & is_room_sure &
                         ((is_accepted & is_in_table) | (!is_accepted & is_outside_squeeze));
    if (is_sure) return is_accepted ? low(first_) + cell : no_count;
    double k = 0;
    return try_under_hat(words, law_, hat_, k) ? static_cast<uint32_t>(k) : no_count;
  }

 private:
  Law law_;
  hat hat_;
  int64_t first_;  // the count in cell 0
  unsigned size_;
  float last_cell_;
  float centre_;         // the place of the hat's c, where each cell's middle is a whole number
  float sure_distance_;  // a place this near to a cell's middle is surely in that cell
};

template <class Law>
rejection_shortcut<Law> shortcut_for(const Law& law, const hat& h) {
  return {law, h};
}

}  // namespace gpurand::detail
