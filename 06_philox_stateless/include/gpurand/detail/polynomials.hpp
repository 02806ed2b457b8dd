// Chebyshev fits, from tools/fit_polynomials.py through clang-format.
#pragma once

#include "ieee.hpp"

namespace gpurand::detail {

// -2 log(1 + x) / x, for 1 + x from sqrt(1/2) to sqrt(2).
GPURAND_INLINE float log_ratio(float x) {
  return polynomial(x, -0x1.fffffep+0f, 0x1.00007ep+0f, -0x1.5558acp-1f, 0x1.ff5cfcp-2f,
                    -0x1.97d34cp-2f, 0x1.61db90p-2f, -0x1.4a43fcp-2f, 0x1.955046p-3f);
}
GPURAND_INLINE double log_ratio(double x) {
  return polynomial(x, -0x1.ffffffffffff0p+0, 0x1.fffffffffffa4p-1, -0x1.555555555f96bp-1,
                    0x1.000000001593bp-1, -0x1.999999882bc69p-2, 0x1.5555552c76648p-2,
                    -0x1.24924ebbf590bp-2, 0x1.00000f6585d4cp-2, -0x1.c71ab88708c84p-3,
                    0x1.9993f3682bbf4p-3, -0x1.748013c309b09p-3, 0x1.55e2760852cdbp-3,
                    -0x1.39c3c0871b078p-3, 0x1.1d2e4b8e32177p-3, -0x1.1386c566309f2p-3,
                    0x1.303d8389ddeb4p-3, -0x1.1eafd09d53019p-3, 0x1.0a8e4accf1baep-4);
}

// sin(pi t) / t, for x = t^2 up to 1/4.
GPURAND_INLINE float sine_ratio(float x) {
  return polynomial(x, 0x1.921fb6p+1f, -0x1.4abbc4p+2f, 0x1.4668f0p+1f, -0x1.32531ep-1f,
                    0x1.3e1420p-4f);
}
GPURAND_INLINE double sine_ratio(double x) {
  return polynomial(x, 0x1.921fb54442d17p+1, -0x1.4abbce625bd83p+2, 0x1.466bc677522bdp+1,
                    -0x1.32d2cce1ea145p-1, 0x1.5078327046959p-4, -0x1.e30631bdf732dp-8,
                    0x1.e89f6fe44fe7bp-12, -0x1.62903d02bb153p-16);
}

// cos(pi t), for x = t^2 up to 1/4.
GPURAND_INLINE float cosine(float x) {
  return polynomial(x, 0x1.fffffep-1f, -0x1.3bd3a6p+2f, 0x1.03bd00p+2f, -0x1.54f5a0p+0f,
                    0x1.c1e8dcp-3f);
}
GPURAND_INLINE double cosine(double x) {
  return polynomial(x, 0x1.fffffffffffefp-1, -0x1.3bd3cc9be4180p+2, 0x1.03c1f0819eba5p+2,
                    -0x1.55d3c7d851320p+0, 0x1.e1f500e46da7bp-3, -0x1.a6d070b706549p-6,
                    0x1.f9612b4f21835p-10, -0x1.a52d5b81f5ed5p-14);
}

}  // namespace gpurand::detail
