// The library's conversions on a CPU, against those of CUDA's headers.
#include "gpurand/detail/float16.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <doctest/doctest.h>

using namespace gpurand::detail;

namespace {

// Every 16-bit value, and the floats at and next to every place where the rounding changes.
template <class Ours, class Theirs, class Raw>
int count_differences() {
  int differences = 0;
  for (std::uint32_t bits = 0; bits <= 0xffff; ++bits) {
    const float wide = Theirs(Raw{static_cast<std::uint16_t>(bits)});
    const float ours = widen(static_cast<Ours>(bits));
    differences += std::isnan(wide) ? !std::isnan(ours) : bits_of(ours) != bits_of(wide);
  }
  constexpr std::uint32_t half_step = 1 << 12;  // half a float16's last place, at its finest
  for (std::uint64_t bits = 0; bits <= UINT32_MAX; bits += half_step) {
    for (const std::uint64_t near : {bits - 1, bits, bits + 1}) {
      const auto x = bit_cast<float>(low(near));
      differences += static_cast<std::uint16_t>(narrow<Ours>(x)) != Raw(Theirs(x)).x;
    }
  }
  return differences;
}

}  // namespace

TEST_CASE("half and bfloat16 widen and narrow as CUDA's do") {
  CHECK(count_differences<gpurand::float16, __half, __half_raw>() == 0);
  CHECK(count_differences<gpurand::bfloat16, __nv_bfloat16, __nv_bfloat16_raw>() == 0);
}
