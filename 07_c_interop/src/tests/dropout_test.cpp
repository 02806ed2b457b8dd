#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <algorithm>
#include <numeric>

#include "gpurand/distributions.hpp"
#include "targets.hpp"

using namespace course;
using gpurand::detail::bits_of;
using Floats = std::vector<float>;

namespace {

constexpr gpurand_position at{7, 3, 4};
constexpr std::size_t large = 1'100'009;  // enough for the GPU's tiles and the CPU's threads

template <class T>
using Dropout = gpurand_status (*)(gpurand_position, float, const T*, T*, std::size_t,
                                   gpurand_target);

// Runs once in place and once not, and requires the same bytes from both.
template <class T>
std::vector<T> apply(Dropout<T> dropout, Memory memory, gpurand_position where, float p,
                     const std::vector<T>& input, std::size_t offset = 0) {
  const bool on_gpu = memory == Memory::gpu;
  const DeviceArray<T> copy = on_gpu ? DeviceArray<T>(input) : DeviceArray<T>();
  const T* in = on_gpu ? copy.data() : input.data();
  const auto apart = [&](T* out, std::size_t n) {
    REQUIRE_OK(dropout(where, p, in, out, n, target_of(memory)));
  };
  const auto in_place = [&](T* out, std::size_t n) {
    if (on_gpu) {
      CUDA_CHECK(cudaMemcpy(out, in, n * sizeof(T), cudaMemcpyDeviceToDevice));
    } else {
      std::copy_n(in, n, out);
    }
    REQUIRE_OK(dropout(where, p, out, out, n, target_of(memory)));
  };
  auto result = output<T>(memory, input.size(), apart, offset);
  const auto twin = output<T>(memory, input.size(), in_place, offset);
  REQUIRE(std::equal(result.begin(), result.end(), twin.begin(), course::detail::same_bits<T>));
  return result;
}

bool is_dropped(std::size_t i, float p) {
  return gpurand::value_at({at.seed, at.stream, at.index + i}, gpurand::bits32()) <
         std::round(p * 0x1p32);
}

Floats normals(std::uint64_t stream, std::size_t n) {
  Floats values(n);
  REQUIRE_OK(gpurand_normal_f32({1, stream, 0}, 0, 1, values.data(), n, gpurand_cpu()));
  return values;
}

void check_definition(Memory memory) {
  for (const std::size_t n : {std::size_t{1}, std::size_t{3}, std::size_t{55}, large}) {
    const Floats x = normals(0, n);
    Floats expected(n);
    for (std::size_t i = 0; i < n; ++i)
      expected[i] = is_dropped(i, 0.3f) ? 0 : x[i] * (1 / (1 - 0.3f));
    for (const std::size_t offset : {0, 1, 2, 3}) {
      CHECK_PASSES(equal_values(apply(gpurand_dropout_f32, memory, at, 0.3f, x, offset), expected));
    }
    // A shard from the second element on. At offset 1 only its input is out of step.
    if (n == 1) continue;
    for (const std::size_t offset : {0, 1}) {
      const auto shard = apply(gpurand_dropout_f32, memory, {at.seed, at.stream, at.index + 1},
                               0.3f, Floats(x.begin() + 1, x.end()), offset);
      CHECK_PASSES(equal_values(shard, Floats(expected.begin() + 1, expected.end())));
    }
  }
}

// Every bit pattern, several times over: subnormals, overflow, infinities and NaNs included.
template <class Half, class Raw>
void check_16_bits(Memory memory, Dropout<std::uint16_t> dropout) {
  std::vector<std::uint16_t> x(large), expected(large);
  std::iota(x.begin(), x.end(), std::uint16_t{0});
  for (std::size_t i = 0; i < large; ++i) {
    const float value = Half(Raw{x[i]});
    const std::uint16_t kept = std::isnan(value) ? x[i] : Raw(Half(value * (1 / (1 - 0.3f)))).x;
    expected[i] = is_dropped(i, 0.3f) ? 0 : kept;
  }
  for (const std::size_t offset : {0, 1, 2, 3}) {
    CHECK_PASSES(equal_values(apply(dropout, memory, at, 0.3f, x, offset), expected));
  }
  CHECK_PASSES(equal_values(apply(dropout, memory, at, 0, x), x));
}

void check_half_types(Memory memory) {
  check_16_bits<__half, __half_raw>(memory, gpurand_dropout_f16);
  check_16_bits<__nv_bfloat16, __nv_bfloat16_raw>(memory, gpurand_dropout_bf16);
}

// Part of the stream format: these values never change. The words are e73404cf, 8cedc5d3,
// 3f071736 and 0a0afddd, so p = 0.25 drops the last two, and the others become 4/3 of 1.
void check_pinned(Memory memory) {
  constexpr gpurand_position start{1, 2, 0};
  using Bits = std::vector<std::uint16_t>;
  CHECK_PASSES(equal_values(apply(gpurand_dropout_f32, memory, start, 0.25f, Floats(4, 1)),
                            {0x1.555556p0f, 0x1.555556p0f, 0, 0}));
  CHECK_PASSES(equal_values(apply(gpurand_dropout_f16, memory, start, 0.25f, Bits(4, 0x3c00)),
                            {0x3d55, 0x3d55, 0, 0}));
  CHECK_PASSES(equal_values(apply(gpurand_dropout_bf16, memory, start, 0.25f, Bits(4, 0x3f80)),
                            {0x3fab, 0x3fab, 0, 0}));
}

void check_edge_values(Memory memory) {
  const Floats x{1, -0.0f, 1e-45f, INFINITY, -INFINITY, NAN, -std::nanf("7")};
  const Floats copied = apply(gpurand_dropout_f32, memory, at, 0, x);
  for (std::size_t i = 0; i < x.size(); ++i) CHECK(bits_of(copied[i]) == bits_of(x[i]));
  CHECK_PASSES(equal_values(apply(gpurand_dropout_f32, memory, at, 1, x), Floats(x.size(), 0)));
}

void check_two_layers(Memory memory) {
  gpurand_generator generator{7, 0};
  gpurand_position a, b;
  REQUIRE_OK(gpurand_next(&generator, &a));
  REQUIRE_OK(gpurand_next(&generator, &b));
  const Floats ones(50'000, 1);
  const auto pass = [&](gpurand_position saved) {
    return apply(gpurand_dropout_f32, memory, saved, 0.5f, ones);
  };
  const Floats forward_a = pass(a), forward_b = pass(b), backward_b = pass(b), backward_a = pass(a);
  CHECK_PASSES(equal_values(backward_a, forward_a));
  CHECK_PASSES(equal_values(backward_b, forward_b));
  const auto agree = std::inner_product(forward_a.begin(), forward_a.end(), forward_b.begin(),
                                        std::uint64_t{0}, std::plus<>(), std::equal_to<>());
  CHECK_PASSES(share_matches(agree, ones.size(), 0.5));
}

// The loss is half the sum of squares of the output, so its gradient there is the output itself.
void check_gradient(Memory memory) {
  const auto forward = [&](const Floats& x) {
    return apply(gpurand_dropout_f32, memory, at, 0.3f, x);
  };
  const Floats x = normals(0, 16);
  const auto loss_with = [&](std::size_t i, float change) {
    Floats moved = x;
    moved[i] += change;
    const Floats y = forward(moved);
    return std::inner_product(y.begin(), y.end(), y.begin(), 0.0) / 2;
  };
  constexpr float h = 1.0f / 16;
  Floats slopes(x.size());
  for (std::size_t i = 0; i < x.size(); ++i)
    slopes[i] = static_cast<float>((loss_with(i, h) - loss_with(i, -h)) / (2 * h));
  CHECK_PASSES(
      close_values(apply(gpurand_dropout_f32, memory, at, 0.3f, forward(x)), slopes, 1e-4));
  CHECK_REJECTS(
      close_values(apply(gpurand_dropout_f32, memory, {7, 4, 4}, 0.3f, forward(x)), slopes, 1e-4));
}

}  // namespace

TEST_ON_BOTH("dropout equals its definition at any size and alignment, in place too",
             check_definition)
TEST_ON_BOTH("half and bfloat16 get the mask of floats, and round once from float",
             check_half_types)
TEST_ON_BOTH("p = 0 copies every bit, and p = 1 makes zeros of infinities and NaNs",
             check_edge_values)
TEST_ON_BOTH("two layers have their own masks, and each backward pass finds its own",
             check_two_layers)
TEST_ON_BOTH("dropout gives its pinned values in each type", check_pinned)
TEST_ON_BOTH("the backward pass equals finite differences", check_gradient)
