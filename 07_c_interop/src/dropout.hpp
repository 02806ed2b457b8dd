// Dropout as a map for lesson 06's back ends: a Bernoulli draw decides, and the input is scaled.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>

#include "gpurand/distributions.hpp"

namespace gpurand::detail {

// How each element type goes to float, in which the product is taken, and comes back.
struct f32 {
  using stored = float;
  GPURAND_INLINE static float widen(float x) { return x; }
  GPURAND_INLINE static float narrow(float x) { return x; }
};

struct f16 {
  using stored = std::uint16_t;
  GPURAND_INLINE static float widen(stored x) { return __half2float(__half_raw{x}); }
  GPURAND_INLINE static stored narrow(float x) { return __half_raw(__float2half_rn(x)).x; }
};

struct bf16 {
  using stored = std::uint16_t;
  GPURAND_INLINE static float widen(stored x) { return __bfloat162float(__nv_bfloat16_raw{x}); }
  GPURAND_INLINE static stored narrow(float x) {
    return __nv_bfloat16_raw(__float2bfloat16_rn(x)).x;
  }
};

template <class Format>
class dropout {
 public:
  using value_type = typename Format::stored;
  static constexpr unsigned per_block = bernoulli::per_block;

  explicit dropout(float p) : dropped_(p), scale_(p < 1 ? 1 / (1 - p) : 0) {}

  errc check() const { return dropped_.check(); }

  // [dropout]
  GPURAND_INLINE value_type operator()(block b, unsigned lane, value_type x) const {
    const float wide = Format::widen(x);
    // A NaN passes untouched, because a CPU and a GPU would multiply it into different NaNs.
    const value_type kept = wide != wide ? x : Format::narrow(multiply(wide, scale_));
    return dropped_(b, lane) ? value_type{0} : kept;  // a choice, since 0 times infinity is NaN
  }
  // [/dropout]

 private:
  bernoulli dropped_;
  float scale_;
};

}  // namespace gpurand::detail
