// The listed samplers at awkward parameters, made where they are drawn. The tests hold these values
// equal between compilers, and between CPU and GPU.
#pragma once

#include "awkward.hpp"
#include "quick_cases.hpp"

struct AwkwardDraws {
  template <class D>
  GPURAND_INLINE static void add([[maybe_unused]] unsigned item,
                                 [[maybe_unused]] gpurand::quick_engine& random,
                                 [[maybe_unused]] Digest& values) {
    if constexpr (gpurand::detail::is_sampler<D>) {
      const auto value = random.draw(awkward<D>(item, typename D::parameters{}));
      if constexpr (sizeof value == 2) {
        values.add(static_cast<std::uint32_t>(value));
      } else {
        values.add(value);
      }
    }
  }

  GPURAND_INLINE static std::uint64_t digest(unsigned item) {
    gpurand::quick_engine random(1, 2, item);
    Digest values;
#define ADD_SAMPLER(D, ...) add<D>(item, random, values);
    GPURAND_FOR_EACH_DISTRIBUTION(ADD_SAMPLER)
#undef ADD_SAMPLER
    return values.hash;
  }
};
