#include "cpu/blocks.hpp"

#include <cstring>

#if defined(__x86_64__)
#include "cpu/rounds.hpp"
#endif

namespace gpurand::detail {

#if defined(__x86_64__)
namespace {

constexpr std::size_t few_blocks = 6;  // which take less time one by one than a whole group does

template <class Unit>
GPURAND_INLINE void make_blocks_in(std::uint64_t seed, std::uint64_t stream, std::uint64_t first,
                                   std::size_t count, block* out, const void* destination) {
  constexpr std::size_t blocks_per_cache_line = 64 / sizeof(block);
  block_source<Unit> source(seed, stream, first, Unit::dealt);
  for (std::size_t done = 0; done < count; done += block_group<Unit>::size) {
    block_group<Unit> group;
    source.next(group);
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Unit::vectors; ++v) {
      const std::size_t i = done + v * Unit::width;
      typename Unit::vector first_half, second_half;
      Unit::interleave(group.x[v], group.z[v], first_half, second_half);
      std::memcpy(out + i, &first_half, sizeof first_half);
      std::memcpy(out + i + Unit::width / 2, &second_half, sizeof second_half);
      for (std::size_t b = 0; b < Unit::width; b += blocks_per_cache_line) {
        const auto line = reinterpret_cast<std::uintptr_t>(destination) + (i + b) * sizeof(block);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): no pointer may lie this far past an array
        __builtin_prefetch(reinterpret_cast<const void*>(line));
      }
    }
  }
}

}  // namespace
#endif

void make_blocks([[maybe_unused]] vector_unit unit, std::uint64_t seed, std::uint64_t stream,
                 std::uint64_t first, std::size_t count, block* out,
                 [[maybe_unused]] const void* destination) {
#if defined(__x86_64__)
  if (unit == vector_unit::avx512 && count > few_blocks) {
    if (__builtin_cpu_is("intel")) {
      return run_avx512(
          [=] { make_blocks_in<avx512_with_loads>(seed, stream, first, count, out, destination); });
    }
    return run_avx512(
        [=] { make_blocks_in<avx512>(seed, stream, first, count, out, destination); });
  }
  if (unit == vector_unit::avx2 && count > few_blocks) {
    return run_avx2([=] { make_blocks_in<avx2>(seed, stream, first, count, out, destination); });
  }
#endif
  for (std::size_t i = 0; i < count; ++i) out[i] = block_at(seed, stream, first + i);
}

}  // namespace gpurand::detail
