// Chebyshev fits, from tools/fit_polynomials.py through clang-format.
#pragma once

#include "ieee.hpp"

namespace gpurand::detail {

// -2 log(1 + x) / x, for 1 + x from sqrt(1/2) to sqrt(2).
GPURAND_INLINE float log_ratio(float x) {
  return polynomial(x, -0x1.fffffep+0f, 0x1.00007ep+0f, -0x1.5558aap-1f, 0x1.ff5cdcp-2f,
                    -0x1.97d3acp-2f, 0x1.61ddc8p-2f, -0x1.4a4132p-2f, 0x1.953858p-3f);
}
GPURAND_INLINE double log_ratio(double x) {
  return polynomial(x, -0x1.fffffffffffecp+0, 0x1.000000000117bp+0, -0x1.5555555563b42p-1,
                    0x1.fffffff93a3e4p-2, -0x1.9999997c10a14p-2, 0x1.55555848cfc9ap-2,
                    -0x1.24925503720bap-2, 0x1.fffee6daa6a09p-3, -0x1.c717cc6e7d475p-3,
                    0x1.99b2cd3fae139p-3, -0x1.74d87p-3, 0x1.5452cp-3, -0x1.34407p-3, 0x1.25ed6p-3,
                    -0x1.3fdb8p-3, 0x1.30765p-3, -0x1.22afdp-4);
}

// sin(pi t) / t, for x = t^2 up to 1/4.
GPURAND_INLINE float sine_ratio(float x) {
  return polynomial(x, 0x1.921fb6p+1f, -0x1.4abbc4p+2f, 0x1.4668fp+1f, -0x1.32531ep-1f,
                    0x1.3e142p-4f);
}
GPURAND_INLINE double sine_ratio(double x) {
  return polynomial(x, 0x1.921fb54442d17p+1, -0x1.4abbce625bd83p+2, 0x1.466bc677522bbp+1,
                    -0x1.32d2cce1ea0edp-1, 0x1.50783270460c8p-4, -0x1.e30631be336c7p-8,
                    0x1.e89f7p-12, -0x1.62904p-16);
}

// cos(pi t), for x = t^2 up to 1/4.
GPURAND_INLINE float cosine(float x) {
  return polynomial(x, 0x1p+0f, -0x1.3bd3a6p+2f, 0x1.03bdp+2f, -0x1.54f5ap+0f, 0x1.c1e8dcp-3f);
}
GPURAND_INLINE double cosine(double x) {
  return polynomial(x, 0x1.fffffffffffefp-1, -0x1.3bd3cc9be418ap+2, 0x1.03c1f0819ed7bp+2,
                    -0x1.55d3c7d8590e1p+0, 0x1.e1f500e6551bep-3, -0x1.a6d070edb7f4dp-6,
                    0x1.f9613p-10, -0x1.a52d6p-14);
}

}  // namespace gpurand::detail
