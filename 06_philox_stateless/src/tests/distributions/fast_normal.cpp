#include "gpurand/fill.hpp"
#include "own_tests.hpp"

using namespace course;
using namespace gpurand;

// On a CPU it is normal<float>, and has that digest.
template <>
Facts<fast_normal> facts() {
  using N = fast_normal;
  return {{{"fast normal", N(0.1f, 1.3f), 0xe4a4a8a1d4044a78}},
          errc::bad_normal,
          {N(0, -1), N(0, NAN), N(NAN, 1), N(0, INFINITY), N(-INFINITY, 1)},
          /*same_bits_on_gpu=*/false};
}

TEST_CASE(
    "GPU: the fast normal stays close to the portable one, and is the same at any alignment") {
  constexpr std::size_t large = 2'200'009;  // enough for the tiles
  const auto filled = [&](std::size_t offset) {
    const auto run = [](float* out, std::size_t count) {
      gpurand::fill({5, 6, 1}, fast_normal(1, 2), out, count, gpurand::gpu());
    };
    return gpu_output<float>(large, run, offset);
  };
  const auto fast = filled(1);
  CHECK_PASSES(close_values(fast, values_at({5, 6, 1}, normal<float>(1, 2), large), 2e-3));
  CHECK_PASSES(looks_normal(fast, 1, 2));
  for (const std::size_t offset : {0, 2, 3}) CHECK_PASSES(equal_values(filled(offset), fast));
}
